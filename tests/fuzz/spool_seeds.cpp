// Usage: spool-seeds FOLDER CONVERSATION...
// Writes what the conversations leave in the store as seeds for fuzz-spool. They hold the hashes of the bundled
// rulesets, so seeds that were kept in the repository would go stale.

#include <fstream>
#include <span>
#include <sstream>

#include "server/store/repositories/results/result_batch.hpp"
#include "server/store/repositories/tables/packing.hpp"
#include "tests/fuzz/conversation.hpp"
#include "tests/fuzz/require.hpp"

namespace weiqian::fuzz {
namespace {

std::vector<std::string> seeds_from(const Remains& remains) {
  std::vector<std::string> seeds;
  for (const core::StoredTable& table : remains.live) {
    seeds.push_back('t' + table.header + '\n' + table.moves);
    store::Packer log(1);
    for (const std::size_t from : {std::size_t{0}, table.moves.size() / 2}) {
      log.text("t").number(table.epoch).number(from).text(table.moves.substr(from));
    }
    seeds.push_back('l' + log.take());
  }
  for (const auto& [table, ended_at, names, usernames] : remains.archive) {
    store::ResultBatch batch{
        .table = table.id,
        .replay = {{table.epoch, ended_at, "", table.header, table.moves, {names.begin(), names.end()}}}};
    for (const auto& [id, result] : remains.results) {
      if (id == table.id) batch.results.push_back(result);
    }
    if (remains.logged.contains(table.id)) batch.game_result = remains.logged.at(table.id);
    seeds.push_back('p' + store::pack_batch(batch));
  }
  for (const auto& [heading, record] : remains.tournaments) {
    seeds.push_back('o' + std::string(name_of(heading.status)) + '\n' + record);
  }
  return seeds;
}

}  // namespace
}  // namespace weiqian::fuzz

int main(int count, char** words) {
  using namespace weiqian::fuzz;
  require(count > 2, "a folder and some conversations are named");
  int written = 0;
  for (const char* path : std::span(words, count).subspan(2)) {
    std::ostringstream script;
    script << std::ifstream(path).rdbuf();
    for (const std::string& seed : seeds_from(converse(script.str()))) {
      std::ofstream file(std::string(words[1]) + "/seed-" + std::to_string(++written), std::ios::binary);
      require(static_cast<bool>(file << seed << std::flush), "a seed can be written");
    }
  }
  require(written > 0, "the conversations leave tables in the store");
}
