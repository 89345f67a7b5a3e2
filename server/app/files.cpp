#include "server/app/files.hpp"

#include <fmt/core.h>
#include <pwd.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <fstream>

namespace weiqian::app {
namespace {

constexpr std::size_t max_text_file_bytes = std::size_t{1} << 20U;

}  // namespace

std::string effective_user() {
  passwd account{};
  passwd* found = nullptr;
  std::array<char, 4096> texts{};
  getpwuid_r(geteuid(), &account, texts.data(), texts.size(), &found);
  return found != nullptr ? found->pw_name : fmt::format("uid {}", geteuid());
}

std::string why_unreadable(const std::filesystem::path& file, std::string_view purpose, std::error_code error) {
  const std::string cause = fmt::format("cannot read {} {}: {}", purpose, file.string(), error.message());
  if (error != std::errc::permission_denied) return cause + "; check the path";
  return fmt::format("{}; the user {} may not read it, or enter its folder. Put a copy where that user can read it",
                     cause, effective_user());
}

void check_readable(const std::filesystem::path& file, std::string_view purpose) {
  if (access(file.c_str(), R_OK) == 0) return;
  throw std::runtime_error(why_unreadable(file, purpose, {errno, std::generic_category()}));
}

std::string read_text_file(const std::filesystem::path& file, std::string_view purpose) {
  const auto fail = [&](std::string_view why) {
    throw std::runtime_error(fmt::format("cannot read {} {}: {}", purpose, file.string(), why));
  };
  std::ifstream stream(file, std::ios::binary);
  std::string text(max_text_file_bytes + 1, '\0');
  stream.read(text.data(), std::ssize(text));
  if (!stream.is_open() || stream.bad()) {
    throw std::runtime_error(why_unreadable(file, purpose, {errno, std::generic_category()}));
  }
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
