#pragma once

#include "../../core/detail/text.hpp"
#include "../../core/detail/text_file.hpp"
#include "../../core/result.hpp"
#include "../../platform/detail/durable_file.hpp"
#include "../../reflect/data_value.hpp"
#include "../../reflect/detail/findings.hpp"
#include "json_limits.hpp"
#include "json_reader.hpp"
#include "json_writer.hpp"

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

// What every kind of file shares: a format and a version at the top, and the way to and from the disk.
namespace troupe::detail {

inline constexpr int FormatVersion = 1;

/// Parses a file, and checks its format and version before anything that a later version might have changed.
inline DataValue ReadDocument(std::string_view text, std::string_view format, Findings& findings,
                              int newest = FormatVersion) {
    DataValue document = JsonReader::Read(text, findings);
    const Place top;
    if (findings.error || !findings.Expect(top, document, DataValue::Kind::Object)) {
        return document;
    }
    const DataValue* const found = document.Find("format");
    const DataValue* const version = document.Find("version");
    if (found == nullptr || !(*found == std::string(format))) {
        const bool other = found != nullptr && found->Is(DataValue::Kind::String);
        findings.Fail(top["format"], (found != nullptr ? *found : document).GetLine(),
                      {"expected ", Quote(format), other ? ", but found " + Quote(found->AsString()) : "",
                       found == nullptr ? ", but the key is missing." : "."});
    } else if (version == nullptr || !version->IsNumber() || !IsWhole(version->AsNumber()) || version->AsNumber() < 1) {
        findings.Fail(top["version"], (version != nullptr ? *version : document).GetLine(),
                      {"expected the format's version as a whole number with no quotes, such as 1."});
    } else if (version->AsNumber() > newest) {
        findings.Fail(top["version"], version->GetLine(),
                      {"the file is of version ", ToChars(version->AsNumber()),
                       ", and this troupe reads up to version ", ToChars(newest), ". It needs a newer troupe."});
    }
    return document;
}

inline DataValue NewDocument(std::string_view format) {
    return DataValue::Object{{"format", std::string(format)}, {"version", FormatVersion}};
}

inline Result<std::string> ToJson(const DataValue& document, std::size_t spread, Findings& findings) {
    std::string text = findings.error ? std::string() : JsonWriter(findings, spread).Write(document);
    return findings.error ? Result<std::string>(*findings.error) : std::move(text);
}

inline Result<std::string> ReadJsonFile(const std::filesystem::path& path) {
    std::error_code unknown;
    if (const std::uintmax_t size = std::filesystem::file_size(path, unknown); !unknown && size > MaxJsonBytes) {
        return DataError{DisplayPath(path), 0, "", std::string(TooManyBytes)};
    }
    return ReadFile(path, MaxJsonBytes);
}

inline Result<> WriteJsonFile(const std::filesystem::path& path, const Result<std::string>& text) {
    if (text) {
        return ReplaceFileDurably(path, text.Value());
    }
    DataError error = text.Error();
    error.file = DisplayPath(path);
    return error;
}

} // namespace troupe::detail
