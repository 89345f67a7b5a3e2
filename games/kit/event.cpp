#include "games/kit/event.hpp"

#include <fmt/format.h>

#include "protocol/json/values.hpp"

namespace weiqian::games {

void Event::append_fields(std::string& out, const View& view) const {
  const Json object = fields(view);
  if (object.empty()) return;
  const std::string text = object.dump();
  out += ',';
  out.append(text, 1, text.size() - 2);
}

void append_message(std::string& out, const Event& event, std::string_view table, std::uint64_t seq, const View& view) {
  out.append(R"({"type":")").append(event.type()).append(R"(","table":")").append(table).append(R"(","seq":)");
  const fmt::format_int digits(seq);
  out.append(digits.data(), digits.size());
  event.append_fields(out, view);
  out += '}';
}

}  // namespace weiqian::games
