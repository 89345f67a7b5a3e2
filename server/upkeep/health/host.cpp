#include "server/upkeep/health/host.hpp"

#include <unistd.h>

#include <array>
#include <climits>
#include <fstream>

#include "server/net/text.hpp"

namespace weiqian::upkeep {
namespace {

namespace fs = std::filesystem;

/// The rest of the first line that begins with `label`.
std::optional<std::string> text_after(const fs::path& file, std::string_view label) {
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) {
    if (line.starts_with(label)) return line.substr(label.size());
  }
  return std::nullopt;
}

std::optional<std::uint64_t> number_after(const fs::path& file, std::string_view label = "") {
  const std::string text = text_after(file, label).value_or("");
  const std::vector<std::string_view> words = net::split(text, " ");
  return words.empty() ? std::nullopt : net::parse_whole<std::uint64_t>(words.front());
}

std::optional<Room> machine_memory(const fs::path& root) {
  const auto free_kib = number_after(root / "proc/meminfo", "MemAvailable:");
  const auto total_kib = number_after(root / "proc/meminfo", "MemTotal:");
  if (!free_kib || !total_kib) return std::nullopt;
  return Room{*free_kib * 1024, *total_kib * 1024};
}

std::optional<Room> control_group_memory(const fs::path& root) {
  const std::optional<std::string> name = text_after(root / "proc/self/cgroup", "0::/");
  if (!name) return std::nullopt;
  const fs::path group = root / "sys/fs/cgroup" / *name;
  const auto limit = number_after(group / "memory.max");
  const auto charged = number_after(group / "memory.current");
  if (!limit || !charged) return std::nullopt;
  const std::uint64_t cached = number_after(group / "memory.stat", "active_file ").value_or(0) +
                               number_after(group / "memory.stat", "inactive_file ").value_or(0);
  const std::uint64_t used = *charged - std::min(cached, *charged);
  return Room{*limit - std::min(used, *limit), *limit};
}

}  // namespace

std::optional<Room> disk_room(const fs::path& folder) {
  std::error_code error;
  for (fs::path place = fs::absolute(folder, error); !place.empty(); place = place.parent_path()) {
    const fs::space_info space = fs::space(place, error);
    if (!error) return Room{space.available, space.capacity};
    if (error != std::errc::no_such_file_or_directory) break;
  }
  return std::nullopt;
}

std::optional<Room> memory_room(const fs::path& root) {
  const std::optional<Room> machine = machine_memory(root);
  const std::optional<Room> group = control_group_memory(root);
  return group && (!machine || group->free_bytes < machine->free_bytes) ? group : machine;
}

std::uint64_t resident_bytes() { return number_after("/proc/self/status", "VmRSS:").value_or(0) * 1024; }

std::string host_name() {
  std::array<char, HOST_NAME_MAX + 1> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

}  // namespace weiqian::upkeep
