#include "server/store/repositories/results/result_batch.hpp"

#include "server/store/repositories/tables/packing.hpp"
#include "server/store/sql/errors.hpp"

namespace weiqian::store {
namespace {

/// Format 1 ends before the game's result, format 2 before each result's `won_played_out`, format 3 before the
/// game's `metadata`, and format 4 before its `tournament`.
constexpr int batch_format = 5;

/// What is packed of each record, in order. Any change here is a new format.
auto fields_of(core::Cooldown& of) { return std::tie(of.strikes, of.until); }
auto fields_of(core::SeatResult& of) {
  return std::tie(of.seat, of.player, of.name, of.game, of.mode, of.ranked, of.seats, of.reason, of.score,
                  of.played_to_end, of.at, of.rank, of.won, of.cooldown);
}
auto fields_of(ResultBatch::Replay& of) {
  return std::tie(of.epoch, of.ended_at, of.rules_hash, of.header, of.moves, of.leavers);
}
auto fields_of(std::pair<core::PlayerId, std::string>& leaver) { return std::tie(leaver.first, leaver.second); }
auto fields_of(core::GameResult::Standing& of) {
  return std::tie(of.seat, of.player, of.name, of.score, of.rank, of.won, of.left);
}
auto fields_of(core::TournamentGame& of) { return std::tie(of.tournament, of.round, of.order); }
auto fields_of(core::GameResult& of) {
  return std::tie(of.table, of.game, of.mode, of.ranked, of.ended_at, of.reason, of.standings);
}

void code(Packer& out, std::integral auto& number) { out.number(number); }
void code(Unpacker& in, std::integral auto& number) { number = in.number<std::decay_t<decltype(number)>>(); }
void code(Packer& out, std::string& text) { out.text(text); }
void code(Unpacker& in, std::string& text) { text = in.text(); }
void code(Packer& out, core::Instant& time) { out.number(time.time_since_epoch().count()); }
void code(Unpacker& in, core::Instant& time) { time = core::Instant(Duration(in.number())); }
void code(Packer& out, LeaveReason& reason) { out.text(name_of(reason)); }
void code(Unpacker& in, LeaveReason& reason) {
  const std::optional<LeaveReason> known = from_name<LeaveReason>(in.text());
  if (!known) throw BadData("it has an unknown reason for leaving");
  reason = *known;
}

/// Packs or unpacks a record, an optional (a flag, then the value) or a list (a count, then the items).
template <typename Coder, typename Whole>
  requires std::is_class_v<Whole>
void code(Coder& coder, Whole& whole) {
  if constexpr (requires { fields_of(whole); }) {
    std::apply([&](auto&... fields) { (code(coder, fields), ...); }, fields_of(whole));
  } else if constexpr (requires { whole.has_value(); }) {
    bool present = whole.has_value();
    code(coder, present);
    if (present) code(coder, whole ? *whole : whole.emplace(typename Whole::value_type{}));
  } else {
    std::size_t count = whole.size();
    code(coder, count);
    // One at a time, so that a damaged count runs out of bytes and not of memory.
    for (std::size_t at = 0; at < count; ++at) code(coder, at < whole.size() ? whole[at] : whole.emplace_back());
  }
}

}  // namespace

std::vector<ResultBatch> result_batches(const std::vector<const core::TableWrite*>& writes, core::Instant now) {
  std::vector<ResultBatch> batches;
  for (const core::TableWrite* write : writes) {
    const bool archived = write->kind == core::TableWrite::Kind::archive && write->header;
    if (!archived && write->results.empty() && !write->result) continue;
    ResultBatch& batch = batches.emplace_back(ResultBatch{write->id, write->results, std::nullopt, write->result});
    if (archived) batch.replay = {write->epoch, now, write->header->rules.hash, write->header->text, write->moves};
  }
  return batches;
}

std::string pack_batch(ResultBatch batch) {
  Packer out(batch_format);
  code(out, batch.table);
  code(out, batch.results);
  code(out, batch.replay);
  code(out, batch.game_result);
  for (core::SeatResult& result : batch.results) code(out, result.won_played_out);
  if (batch.game_result) code(out, batch.game_result->metadata);
  if (batch.game_result) code(out, batch.game_result->tournament);
  return out.take();
}

ResultBatch unpack_batch(std::string_view bytes) {
  Unpacker in(bytes, batch_format);
  ResultBatch batch;
  code(in, batch.table);
  code(in, batch.results);
  code(in, batch.replay);
  if (in.format() >= 2) code(in, batch.game_result);
  if (in.format() >= 3) {
    for (core::SeatResult& result : batch.results) code(in, result.won_played_out);
  }
  if (in.format() >= 4 && batch.game_result) code(in, batch.game_result->metadata);
  if (in.format() >= 5 && batch.game_result) code(in, batch.game_result->tournament);
  if (!in.done()) throw BadData("it is damaged: bytes follow its end");
  return batch;
}

}  // namespace weiqian::store
