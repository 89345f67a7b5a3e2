#include "server/app/commands/upkeep/local_server.hpp"

#include <fmt/core.h>

#include "server/net/text.hpp"
#include "server/workers/outgoing_request.hpp"

namespace weiqian::app {

LocalAnswer ask_local_server(const net::Options& network, std::string_view path) {
  const std::string host = network.bind == "0.0.0.0" || network.bind == "::" ? "127.0.0.1" : network.bind;
  const std::string url = fmt::format("http://{}{}", net::authority(host, network.port), path);
  workers::OutgoingRequest request(url, std::chrono::seconds(3));
  curl_easy_setopt(request.handle(), CURLOPT_PROXY, "");
  if (const CURLcode failure = curl_easy_perform(request.handle())) {
    throw std::runtime_error(fmt::format("no answer from {}: {}; start the server, or give its --bind and --port", url,
                                         curl_easy_strerror(failure)));
  }
  LocalAnswer answer{.text = std::string(net::trimmed(request.answer()))};
  curl_easy_getinfo(request.handle(), CURLINFO_RESPONSE_CODE, &answer.status);
  return answer;
}

}  // namespace weiqian::app
