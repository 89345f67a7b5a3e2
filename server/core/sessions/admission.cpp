#include "server/core/sessions/admission.hpp"

#include "protocol/json/fields.hpp"
#include "protocol/names/word_filter.hpp"

namespace weiqian::core {
namespace {

bool is_forbidden(const Context& context, std::string_view name) {
  const auto& words = context.live_settings.forbidden_words;
  return words && words->matches(name);
}

}  // namespace

void check_name_allowed(const Context& context, std::string_view name, std::string_view field) {
  if (!is_forbidden(context, name)) return;
  Fields::refuse(field, "holds a word that the operator does not allow", reasons::name_forbidden);
}

std::string name_if_allowed(const Context& context, const std::string& name) {
  return is_forbidden(context, name) ? "" : name;
}

}  // namespace weiqian::core
