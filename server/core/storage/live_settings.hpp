#pragma once

#include <memory>
#include <optional>
#include <string>

namespace weiqian {
class WordFilter;
}

namespace weiqian::core {

/// What the operator changes while servers run. It is stored, so it holds on every node and after a restart.
struct LiveSettings {
  std::optional<std::string> pinned_notice;
  bool door_open = true;
  std::shared_ptr<const WordFilter> forbidden_words;  // Null if there are none.
};

}  // namespace weiqian::core
