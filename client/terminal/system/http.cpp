#include "client/terminal/system/http.hpp"

#include <curl/curl.h>

#include <memory>

namespace weiqian::terminal {
namespace {

std::size_t gather_body(char* bytes, std::size_t /*one*/, std::size_t count, void* gathered) {
  constexpr std::size_t most_bytes = std::size_t{16} << 20U;
  return static_cast<std::string*>(gathered)->append(bytes, count).size() <= most_bytes ? count : 0;
}

}  // namespace

HttpAnswer http_get(const std::string& url, const std::string& ca_file, std::chrono::milliseconds patience) {
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle(curl_easy_init(), curl_easy_cleanup);
  HttpAnswer answer;
  curl_easy_setopt(handle.get(), CURLOPT_URL, url.c_str());
  curl_easy_setopt(handle.get(), CURLOPT_PROXY, "");  // The WebSocket takes no proxy either.
  curl_easy_setopt(handle.get(), CURLOPT_TIMEOUT_MS, static_cast<long>(patience.count()));
  curl_easy_setopt(handle.get(), CURLOPT_WRITEFUNCTION, gather_body);
  curl_easy_setopt(handle.get(), CURLOPT_WRITEDATA, &answer.body);
  if (!ca_file.empty()) curl_easy_setopt(handle.get(), CURLOPT_CAINFO, ca_file.c_str());
  if (const CURLcode outcome = curl_easy_perform(handle.get()); outcome != CURLE_OK) {
    return {.fault = curl_easy_strerror(outcome)};
  }
  curl_easy_getinfo(handle.get(), CURLINFO_RESPONSE_CODE, &answer.status);
  return answer;
}

std::string escape_for_url(const std::string& text) {
  const std::unique_ptr<char, decltype(&curl_free)> escaped(curl_easy_escape(nullptr, text.c_str(), 0), curl_free);
  return escaped.get();
}

}  // namespace weiqian::terminal
