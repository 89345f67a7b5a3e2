#pragma once

#include "server/core/runtime/ports.hpp"
#include "tests/simulation/troubles.hpp"

namespace weiqian::simulation {

/// Like the real hash, these throw while their machine is short of memory.
class HungrySecrets final : public core::Secrets {
 public:
  struct OutOfMemory : std::runtime_error {
    using std::runtime_error::runtime_error;
  };

  HungrySecrets(Simulator& simulator, const Troubles& troubles, core::Secrets& secrets)
      : simulator_(simulator), troubles_(troubles), secrets_(secrets) {}

  void fill_random(std::span<std::uint8_t> bytes) override { secrets_.fill_random(bytes); }
  std::string hash_password(const std::string& password) override {
    take_memory();
    return secrets_.hash_password(password);
  }
  bool check_password(const std::string& hash, const std::string& password) override {
    take_memory();
    return secrets_.check_password(hash, password);
  }

 private:
  void take_memory() {
    if (simulator_.now() >= troubles_.short_of_memory_until) return;
    simulator_.note("hashes that ran out of memory");
    throw OutOfMemory("not enough memory for a hash");
  }

  Simulator& simulator_;
  const Troubles& troubles_;
  core::Secrets& secrets_;
};

}  // namespace weiqian::simulation
