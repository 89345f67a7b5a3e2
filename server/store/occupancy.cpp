#include "server/store/occupancy.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <thread>

namespace weiqian::store {
namespace {

std::vector<Occupant> read_occupants(Database& postgres) {
  std::vector<Occupant> occupants;
  for (const auto& [id, place, beats] :
       postgres.query<Text, Text, std::int64_t>("SELECT id, place, beats FROM single_server")) {
    occupants.push_back({Occupant::Kind::single_server, id, place, beats});
  }
  for (const auto& [id, url, until, leased] : postgres.query<Text, Text, std::int64_t, bool>(
           "SELECT id::text, url, lease_until, lease_until > clock_ms() FROM nodes WHERE lease_until > 0")) {
    occupants.push_back({Occupant::Kind::node, id, url, until, leased});
  }
  return occupants;
}

void evict(Database& postgres, const Occupant& dead) {
  postgres.run(dead.kind == Occupant::Kind::node
                   ? "UPDATE nodes SET lease_until = 0 WHERE id::text = $1 AND lease_until = $2"
                   : "DELETE FROM single_server WHERE id = $1 AND beats = $2",
               {dead.id, dead.pulse});
}

/// Returns when it is told to enter.
void follow(OccupancyCheck& check, Database& postgres) {
  for (;;) {
    const OccupancyCheck::Action action = check.next(read_occupants(postgres));
    if (std::holds_alternative<OccupancyCheck::Enter>(action)) return;
    if (const auto* refusal = std::get_if<OccupancyCheck::Refuse>(&action)) throw DatabaseInUse(refusal->cause);
    if (const auto* eviction = std::get_if<OccupancyCheck::Evict>(&action)) {
      evict(postgres, eviction->dead);
    } else {
      std::this_thread::sleep_for(OccupancyCheck::between_looks);
    }
  }
}

}  // namespace

void await_end_of_single_server(Database& postgres) {
  OccupancyCheck check = OccupancyCheck::of_node();
  follow(check, postgres);
}

void await_end_of_all_servers(Database& postgres, Duration lease) {
  OccupancyCheck check = OccupancyCheck::of_command(lease);
  follow(check, postgres);
}

SingleServerClaim::SingleServerClaim(const std::filesystem::path& data_directory) {
  std::array<char, HOST_NAME_MAX + 1> host{};
  gethostname(host.data(), host.size() - 1);
  // Containers may share a host's name and a path, and still have different directories.
  struct stat directory {};
  stat(data_directory.c_str(), &directory);
  id_ = fmt::format("{} {} {}", host.data(), directory.st_dev, directory.st_ino);
  place_ = fmt::format("{} on {}", std::filesystem::absolute(data_directory).string(), host.data());
}

bool SingleServerClaim::renew(Database& postgres) const {
  return !postgres.run("UPDATE single_server SET beats = beats + 1 WHERE id = $1 RETURNING 1", {id_}).empty();
}

bool SingleServerClaim::insert(Database& postgres) const {
  const Rows inserted = postgres.run(
      "INSERT INTO single_server (id, place) SELECT $1, $2 WHERE NOT EXISTS (SELECT 1 FROM nodes WHERE lease_until > "
      "0) "
      "ON CONFLICT DO NOTHING RETURNING 1",
      {id_, SqlValue::bytes(place_)});
  return !inserted.empty();
}

void SingleServerClaim::take(Database& postgres, Duration lease) const {
  OccupancyCheck check = OccupancyCheck::of_single_server(id_, lease);
  do {
    follow(check, postgres);
  } while (!renew(postgres) && !insert(postgres));
}

void SingleServerClaim::beat(Database& postgres, Duration lease) const {
  if (!renew(postgres) && !released_) take(postgres, lease);
}

void SingleServerClaim::release(Database& postgres) {
  released_ = true;
  postgres.run("DELETE FROM single_server WHERE id = $1", {id_});
}

}  // namespace weiqian::store
