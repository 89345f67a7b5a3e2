#pragma once

#include <span>

#include "protocol/embedded_file.hpp"

namespace weiqian::console {

// The console's files, named as they are served: index.html, app.js, app.css and icon.svg.
std::span<const EmbeddedFile> assets();

}  // namespace weiqian::console
