#include "terminal.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <vector>

#ifdef _WIN32
#include <conio.h>
#include <io.h>
#include <windows.h>
#else
#include <termios.h>
#include <unistd.h>
#endif

namespace arena {
namespace {

using troupe::Key;

volatile std::sig_atomic_t interrupted = 0;

#ifdef _WIN32

bool IsTerminal() {
    return _isatty(0) != 0 && _isatty(1) != 0;
}

void SetRaw(bool raw) {
    static DWORD original = 0;
    HANDLE out = GetStdHandle(STD_OUTPUT_HANDLE);
    if (raw) {
        GetConsoleMode(out, &original);
    }
    SetConsoleMode(out, raw ? original | ENABLE_VIRTUAL_TERMINAL_PROCESSING : original);
}

/// With the arrow keys spelt as other terminals spell them.
std::string ReadWaiting() {
    std::string bytes;
    while (_kbhit() != 0) {
        const int c = _getch();
        if (c != 0 && c != 224) {
            bytes += static_cast<char>(c);
        } else if (const std::size_t arrow = std::string_view("HPMK").find(static_cast<char>(_getch())); arrow < 4) {
            bytes += {'\x1b', '[', "ABCD"[arrow]};
        }
    }
    return bytes;
}

#else

bool IsTerminal() {
    return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0;
}

void SetRaw(bool raw) {
    static termios original{};
    if (raw) {
        tcgetattr(STDIN_FILENO, &original);
    }
    termios mode = original;
    if (raw) {
        mode.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
        mode.c_cc[VMIN] = mode.c_cc[VTIME] = 0;
    }
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &mode);
}

std::string ReadWaiting() {
    std::array<char, 256> bytes{};
    const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
    return {bytes.data(), count > 0 ? static_cast<std::size_t>(count) : 0};
}

#endif

void Write(const std::string& text) {
    (void)std::fputs(text.c_str(), stdout);
    (void)std::fflush(stdout);
}

} // namespace

bool Terminal::IsAvailable() {
    return IsTerminal();
}

Terminal::Terminal() {
    for (const int signal : {SIGINT, SIGTERM}) {
        (void)std::signal(signal, [](int) { interrupted = 1; }); // so that the terminal is put back
    }
    SetRaw(true);
    Write("\x1b[?1049h\x1b[?25l\x1b[2J");
}

Terminal::~Terminal() {
    Write("\x1b[?25h\x1b[?1049l");
    SetRaw(false);
}

// A terminal reports no releases. So a key stays held until another of its four is struck, or until it has not
// repeated for a while.
void Terminal::Strike(troupe::InputState& state, Key key) {
    const auto isArrow = [](Key k) { return k >= Key::Left && k <= Key::Down; };
    for (auto& [other, until] : heldUntil_) {
        if (other != key && isArrow(other) == isArrow(key)) {
            until = {};
        }
    }
    state.PressKey(key);
    const Clock::time_point now = Clock::now();
    Clock::time_point& end = heldUntil_[key];
    if (key == Key::Z) { // a rewind must last until the key begins to repeat, and then end soon after it stops
        end = std::max(end, now + std::chrono::milliseconds(end > now ? 150 : 700));
    } else if (key != Key::P && key != Key::K && key != Key::L) {
        end = now + std::chrono::milliseconds(isArrow(key) ? 1500 : 350);
    }
}

void Terminal::Poll(troupe::InputState& state) {
    for (const char c : ReadWaiting()) {
        if (c == '\x1b' || (pending_ == "\x1b" && (c == '[' || c == 'O'))) {
            pending_ = c == '\x1b' ? "\x1b" : "\x1b[";
        } else if (std::exchange(pending_, "") == "\x1b[") {
            if (c >= 'A' && c <= 'D') {
                Strike(state, std::array{Key::Up, Key::Down, Key::Right, Key::Left}[static_cast<std::size_t>(c - 'A')]);
            }
        } else if (c == 'q' || c == 'Q' || c == '\x03') {
            quit_ = true;
        } else {
            Strike(state, troupe::KeyFromName({&c, 1}).value_or(Key::Space)); // any key must leave the title
        }
    }
    quit_ = quit_ || interrupted != 0 || !IsTerminal();
    for (const auto& [key, until] : heldUntil_) {
        if (until <= Clock::now()) {
            state.ReleaseKey(key);
        }
    }
}

void Terminal::Show(std::string picture, std::string_view message) {
    picture += "\x1b[K\x1b[?7l"; // a line that wrapped would scroll the picture
    for (const char c : message.substr(0, std::min<std::size_t>(message.find('\n'), 200))) {
        picture += c >= ' ' && c <= '~' ? c : ' ';
    }
    picture += "\x1b[?7h";
    if (picture != shown_) {
        Write("\x1b[H" + picture);
        shown_ = picture;
    }
}

std::string Draw(const Game& game, bool colour) {
    struct Style {
        const char* text;
        const char* colour;
    };
    // In the order of Look, which is also who is drawn on top.
    static constexpr std::array<Style, 8> styles{{{"@@", "1;32"},
                                                  {"@@", "1;5;31"},
                                                  {"* ", "1;33"},
                                                  {"()", "31"},
                                                  {"><", "35"},
                                                  {"##", "1;34"},
                                                  {"/\\", "1;36"},
                                                  {". ", "33"}}};

    std::vector<std::vector<std::size_t>> cells(Height, std::vector<std::size_t>(Width, styles.size()));
    game.GetScene().Each([&](const Position& p, const Look& look) {
        if (p.x >= 0 && p.y >= 0 && p.x < Width * Cell && p.y < Height * Cell) {
            std::size_t& cell = cells[static_cast<std::size_t>(p.y / Cell)][static_cast<std::size_t>(p.x / Cell)];
            cell = cell < static_cast<std::size_t>(look) ? cell : static_cast<std::size_t>(look);
        }
    });

    const std::string border = "+" + std::string(std::size_t{2} * Width, '-') + "+\n";
    std::string picture = border;
    for (const std::vector<std::size_t>& row : cells) {
        picture += '|';
        if (const std::string banner = game.GetBanner(); !banner.empty() && &row == &cells[Height / 3]) {
            const std::size_t gap = std::size_t{2} * Width - banner.size();
            picture.append(gap / 2, ' ').append(banner).append(gap - gap / 2, ' ').append("|\n");
            continue;
        }
        for (const std::size_t cell : row) {
            const Style style = cell < styles.size() ? styles[cell] : Style{"  ", nullptr};
            picture += colour && style.colour != nullptr
                           ? std::string("\x1b[") + style.colour + "m" + style.text + "\x1b[0m"
                           : style.text;
        }
        picture += "|\n";
    }
    const Status& status = game.GetStatus();
    std::string line = "score " + std::to_string(status.score) + "  wave " + std::to_string(status.wave) + "  lives " +
                       std::to_string(status.lives);
    line.resize(36, ' ');
    constexpr std::string_view keys = " hold Z to rewind, K saves, L loads ";
    picture += std::string(border).replace((border.size() - keys.size()) / 2, keys.size(), keys); // to fit in 24 rows
    return picture + line + "WASD move, arrows shoot, P, Q\n";
}

} // namespace arena
