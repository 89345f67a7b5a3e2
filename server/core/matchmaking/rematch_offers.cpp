#include "server/core/matchmaking/rematch_offers.hpp"

#include "protocol/json/object_text.hpp"
#include "server/core/sessions/messages.hpp"

namespace weiqian::core {
namespace {

/// How soon an offer follows its player's sitting down elsewhere, or getting up.
constexpr Duration offer_review_period = std::chrono::milliseconds(500);

}  // namespace

RematchOffers::RematchOffers(Context& context, const Players& players, AvailabilityOf availability)
    : context_(context),
      players_(players),
      availability_(std::move(availability)),
      timer_(context.timeline, [this] { review_all(); }) {}

void RematchOffers::update(const RematchOffer& offer) { replace(here_, offer); }

void RematchOffers::set_elsewhere(const std::vector<RematchOffer>& offers) {
  ByTable gone = elsewhere_;
  for (const RematchOffer& offer : offers) {
    gone.erase(offer.table);
    replace(elsewhere_, offer);
  }
  for (const auto& [table, offer] : gone) replace(elsewhere_, {.table = table});
}

void RematchOffers::replace(ByTable& offers, const RematchOffer& offer) {
  std::vector<PlayerId> before;
  if (const auto known = offers.find(offer.table); known != offers.end()) {
    if (known->second == offer) return;
    before = std::move(offers.extract(known).mapped().players);
  }
  if (!offer.players.empty()) offers.emplace(offer.table, offer);
  for (const PlayerId& player : before) {
    std::multiset<TableId>& tables = invitees_.at(player).tables;
    tables.erase(tables.find(offer.table));
  }
  for (const PlayerId& player : offer.players) invitees_[player].tables.insert(offer.table);

  for (const PlayerId& player : before) review(player);
  for (const PlayerId& player : offer.players) review(player);
  if (!invitees_.empty()) timer_.arm_by(context_.timeline.now() + offer_review_period);
}

void RematchOffers::greet(const PlayerId& player) {
  if (const auto invitee = invitees_.find(player); invitee != invitees_.end()) invitee->second.shown.clear();
  review(player);
}

void RematchOffers::repeat(const PlayerId& player, const TableId& finished) {
  review(player);
  const auto invitee = invitees_.find(player);
  if (invitee != invitees_.end() && invitee->second.shown.erase(finished) != 0) review(player);
}

void RematchOffers::review(const PlayerId& id) {
  const auto found = invitees_.find(id);
  if (found == invitees_.end()) return;
  Invitee& invitee = found->second;
  std::set<TableId> stale = std::exchange(invitee.shown, {});
  if (const PlayerPtr player = players_.find(id); player && player->connection) {
    const ReplyTo to{*player->connection};
    for (const TableId& table : invitee.tables) {
      const RematchOffer& offer = here_.contains(table) ? here_.at(table) : elsewhere_.at(table);
      if (availability_(*player, offer.finished) != Availability::free) continue;
      if (!invitee.shown.insert(offer.finished).second || stale.erase(offer.finished) != 0) continue;
      reply(context_, to, "rematch_offered",
            ObjectText().add("name", offer.host_name).add("table", offer.finished).take());
    }
    for (const TableId& finished : stale) {
      if (availability_(*player, finished) == Availability::came) continue;
      reply(context_, to, "rematch_withdrawn", ObjectText().add("table", finished).take());
    }
  }
  if (invitee.tables.empty()) invitees_.erase(found);
}

void RematchOffers::review_all() {
  if (context_.stopping) return;
  // Each of these has an offer, so none is erased.
  for (const auto& [player, invitee] : invitees_) review(player);
  if (!invitees_.empty()) timer_.arm_in(offer_review_period);
}

}  // namespace weiqian::core
