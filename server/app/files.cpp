#include "server/app/files.hpp"

#include <fmt/core.h>

#include <fstream>

namespace weiqian::app {
namespace {

constexpr std::size_t max_text_file_bytes = std::size_t{1} << 20U;

}  // namespace

std::string read_text_file(const std::filesystem::path& file, std::string_view purpose) {
  const auto fail = [&](std::string_view why) {
    throw std::runtime_error(fmt::format("cannot read {} {}: {}", purpose, file.string(), why));
  };
  std::ifstream stream(file, std::ios::binary);
  std::string text(max_text_file_bytes + 1, '\0');
  stream.read(text.data(), std::ssize(text));
  if (!stream.is_open() || stream.bad())
    fail(std::generic_category().message(errno) + "; check the path and its rights");
  if (!stream.eof()) fail("it is over 1 MiB; check that it is the right file");
  text.resize(static_cast<std::size_t>(stream.gcount()));
  if (text.find('\0') != std::string::npos) fail("it is UTF-16, or not text; save it as UTF-8");
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

std::string read_password_file(const std::filesystem::path& file) {
  const std::string text = read_text_file(file, "the password file");
  std::string password = text.substr(0, text.find_first_of("\r\n"));
  if (password.empty()) throw std::runtime_error(fmt::format("{} is empty; put the password in it", file.string()));
  return password;
}

}  // namespace weiqian::app
