#pragma once

// Text that people type: names, passwords and table codes.

#include <string>
#include <string_view>

namespace weiqian {

/// The name in NFC, trimmed, with each run of spaces as one, and without the zero-width spaces and their kind that come
/// along with pasted text. Throws a `bad_request` Refusal that names `field` if it shows as blank, is too long, or
/// holds characters that could steer a terminal or reorder the text around it.
std::string clean_name(std::string_view typed, std::string_view field = "name");
/// As clean_name(), with room for what an event is called.
std::string clean_title(std::string_view typed, std::string_view field = "name");
/// As clean_name(), for a name that may be stored already: release 1.0.0 took some that show as blank.
std::string clean_stored_name(std::string_view typed, std::string_view field);
/// The nearest clean name to one that nobody can be asked to type again. Empty if nothing of it shows.
std::string fit_name(std::string_view given);
/// Whether a site may call a player this: 1 to 255 bytes, with no control character.
bool is_external_id(std::string_view text);
/// The characters of a clean name that leave a mark, with their accents, and the spaces between them.
std::string shown_part(std::string_view name);

/// Throws a `bad_request` Refusal that names `field` unless the text is one line of UTF-8, of 1 to `most_bytes`.
void check_line(std::string_view text, std::string_view field, std::size_t most_bytes);

/// What two usernames must share to be the same one: case and compatibility forms are folded away.
std::string username_key(std::string_view username);

/// The password in NFKC, so that it matches whichever keyboard typed it.
std::string normalise_password(std::string_view typed);

/// Characters of table codes. None is easily taken for another when read or heard.
inline constexpr std::string_view code_alphabet = "23456789ACDEFHJKMQRUWXY";

/// A table code in capitals, without spaces or dashes, and with full-width characters made plain.
std::string normalise_code(std::string_view typed);

}  // namespace weiqian
