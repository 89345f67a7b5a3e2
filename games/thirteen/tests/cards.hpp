#pragma once

// Cards written as text, so that a test shows its position.

#include <gmock/gmock.h>

#include <algorithm>
#include <sstream>

#include "games/kit/tests/refusal_of.hpp"
#include "games/thirteen/rules/showdown.hpp"

namespace weiqian::games::thirteen {

/// Reads "As Kd 2c". Bars, which set rows apart for the eye, are skipped.
inline std::vector<Card> cards_of(const std::string& text) {
  std::vector<Card> cards;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    if (word != "|") cards.push_back(parse_card(word).value());
  }
  return cards;
}

inline Hand hand_of(const std::string& text) {
  const std::vector<Card> cards = cards_of(text);
  if (cards.size() != hand_size) throw std::invalid_argument("not thirteen cards: " + text);
  Hand hand;
  std::ranges::copy(cards, hand.begin());
  return hand;
}

inline Arrangement rows_of(const std::string& text) { return {hand_of(text)}; }

inline std::string text_of(std::span<const Card> cards) {
  std::string text;
  for (const Card card : cards) text += (text.empty() ? "" : " ") + to_string(card);
  return text;
}

inline std::vector<SeatEntry> entries_of(const std::vector<std::string>& hands) {
  std::vector<SeatEntry> entries;
  entries.reserve(hands.size());
  for (const std::string& hand : hands) entries.push_back({entries.size(), rows_of(hand)});
  return entries;
}

inline std::vector<int> points_in(const Showdown& showdown) {
  std::vector<int> points;
  points.reserve(showdown.seats.size());
  for (const ShownHand& shown : showdown.seats) points.push_back(shown.points);
  return points;
}

}  // namespace weiqian::games::thirteen
