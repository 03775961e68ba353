#pragma once

#include <cstdio>
#include <string>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace test {

/// What an action prints on stderr, which is where warnings go.
template <class Action>
std::string WarningsOf(Action action) {
    struct Redirection {
        Redirection() { dup2(fileno(file), 2); }
        Redirection(const Redirection&) = delete;
        ~Redirection() {
            dup2(original, 2);
            close(original);
            (void)std::fclose(file);
        }

        std::FILE* file = std::tmpfile();
        int original = dup(2);
    } const redirection;
    action();
    (void)std::fflush(stderr);
    (void)std::fseek(redirection.file, 0, SEEK_SET);
    std::string text;
    for (int letter = 0; (letter = std::fgetc(redirection.file)) != EOF;) {
        text += static_cast<char>(letter);
    }
    return text;
}

} // namespace test
