#pragma once

// The files that an operator hands to the server. Each call throws std::runtime_error, naming the file.

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

namespace weiqian::app {

/// The name of the user whose rights this process has.
std::string effective_user();

/// The cause and the cure. Commands run as the server's user, so a refusal names that user. `purpose` is as below.
std::string why_unreadable(const std::filesystem::path& file, std::string_view purpose, std::error_code error);
/// For a file that is too large to read here.
void check_readable(const std::filesystem::path& file, std::string_view purpose);

/// The file's text without a byte order mark. `purpose` completes "cannot read ...".
std::string read_text_file(const std::filesystem::path& file, std::string_view purpose);

/// The first line, without its ending.
std::string read_password_file(const std::filesystem::path& file);

}  // namespace weiqian::app
