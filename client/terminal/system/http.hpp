#pragma once

#include <chrono>
#include <string>

namespace weiqian::terminal {

struct HttpAnswer {
  long status = 0;  // Zero if none came, and then `fault` says why.
  std::string body;
  std::string fault;
};

/// Takes a body of up to 16 MiB. With no `ca_file`, the system's certificates are trusted.
HttpAnswer http_get(const std::string& url, const std::string& ca_file, std::chrono::milliseconds patience);
/// As one part of a path.
std::string escape_for_url(const std::string& text);

}  // namespace weiqian::terminal
