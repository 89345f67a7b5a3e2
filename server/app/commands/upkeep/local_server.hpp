#pragma once

#include "server/net/options.hpp"

namespace weiqian::app {

struct LocalAnswer {
  long status = 0;
  std::string text;
};

/// Asks the server on `bind` and `port`, past any proxy. Throws std::runtime_error if it does not answer.
LocalAnswer ask_local_server(const net::Options& network, std::string_view path);

}  // namespace weiqian::app
