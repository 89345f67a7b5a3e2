#pragma once

// Finding players by part of a name. No index of words or trigrams serves for one or two Chinese characters, so it
// reads a narrow index of folded names, from the latest visit back, until it has enough.

#include "server/store/repositories/admin/cursor.hpp"
#include "server/store/sql/database.hpp"

namespace weiqian::store {

/// The text with case and width folded, and no spaces.
std::string fold_for_search(std::string_view text);
std::string search_key(const std::string& name, const std::optional<std::string>& username = std::nullopt);

/// Up to `most` players whose name or username holds `part`, each as their last visit and their id.
std::vector<Cursor> search_players(Database& database, const std::string& part, const Cursor& after, int most);

/// Gives a slice of players the key that they lack, as after a change of name. False if that was the last slice.
bool continue_keying(Database& database);

}  // namespace weiqian::store
