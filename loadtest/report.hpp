#pragma once

#include "loadtest/run.hpp"

namespace weiqian::load {

/// One line. docs/operators/load-testing.md lists the fields.
std::string json_report(const Scenario& scenario, const RunResult& result);
std::string text_report(const Scenario& scenario, const RunResult& result);

}  // namespace weiqian::load
