#pragma once

// The small files that an operator hands to the server. Each call throws std::runtime_error, naming the file.

#include <filesystem>
#include <string>
#include <string_view>

namespace weiqian::app {

/// The file's text without a byte order mark. `purpose` completes "cannot read ...".
std::string read_text_file(const std::filesystem::path& file, std::string_view purpose);

/// The first line, without its ending.
std::string read_password_file(const std::filesystem::path& file);

}  // namespace weiqian::app
