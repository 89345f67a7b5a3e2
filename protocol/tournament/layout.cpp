#include "protocol/tournament/layout.hpp"

namespace weiqian::tournament {

Layout lay_out(const Terms& terms, std::size_t players) {
  std::size_t tables = (players + terms.table_size - 1) / terms.table_size;
  if (tables * terms.min_table_size > players) --tables;
  const std::size_t seated = std::min(players, tables * terms.table_size);
  Layout layout{.byes = players - seated};
  for (std::size_t table = 0; table < tables; ++table) {
    layout.sizes.push_back(seated / tables + (table < seated % tables ? 1 : 0));
  }
  return layout;
}

std::vector<Layout> plan_rounds(const Terms& terms, std::size_t players, std::size_t played) {
  std::vector<Layout> plan;
  if (played == 0 && players < terms.min_table_size) return plan;
  if (terms.format == Format::swiss) {
    plan.assign(terms.rounds - played, lay_out(terms, players));
    return plan;
  }
  while (players > 1) {
    const Layout& layout = plan.emplace_back(lay_out(terms, std::max(players, terms.min_table_size)));
    if (players <= terms.table_size) break;
    players = layout.byes;
    for (const std::size_t size : layout.sizes) players += std::min(terms.advance, size - 1);
  }
  return plan;
}

}  // namespace weiqian::tournament
