#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "server/core/storage/stores.hpp"

namespace weiqian::store {

/// The program is not on the PATH.
class ProgramMissing : public core::StoreError {
 public:
  using core::StoreError::StoreError;
};

/// Another program to run, with no shell and no input.
struct ChildProcess {
  std::vector<std::string> arguments;  // The first is its name.
  std::vector<std::string> variables;  // Each NAME=VALUE, in place of this process's own.
  /// Takes its standard output, piece by piece. If this throws, the program is killed.
  std::function<void(std::string_view)> take_output = [](std::string_view /*piece*/) {};
  /// How long it may print nothing before it is taken to be stuck.
  std::optional<Duration> longest_silence;
};

/// Waits for its end. Throws core::StoreError with its complaint if it fails, and kills it at a `stop`.
void run_child(ChildProcess child, const std::stop_token& stop = {});

}  // namespace weiqian::store
