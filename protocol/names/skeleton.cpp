#include "protocol/names/skeleton.hpp"

#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/uspoof.h>

#include <array>
#include <stdexcept>

#include "protocol/names/names.hpp"

namespace weiqian {
namespace {

std::string prototypes_of(const std::string& text) {
  UErrorCode status = U_ZERO_ERROR;
  static const icu::LocalUSpoofCheckerPointer checker(uspoof_open(&status));
  icu::UnicodeString prototypes;
  uspoof_getSkeletonUnicodeString(checker.getAlias(), 0, icu::UnicodeString::fromUTF8(text), prototypes, &status);
  if (U_FAILURE(status) != 0) throw std::runtime_error(std::string("ICU's spoof checker: ") + u_errorName(status));
  std::string result;
  prototypes.toUTF8String(result);
  return result;
}

}  // namespace

Skeleton skeleton_of(std::string_view name) {
  const std::string shown = shown_part(name);
  // Folded again, since a prototype may be a capital, as that of 0 is.
  return {prototypes_of(shown), username_key(prototypes_of(username_key(shown)))};
}

int skeleton_version() {
  std::array<std::uint8_t, U_MAX_VERSION_LENGTH> version{};
  u_getUnicodeVersion(version.data());
  return version[0] * 100 + version[1];
}

}  // namespace weiqian
