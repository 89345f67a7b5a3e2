#pragma once

#include "server/store/cluster/local_node.hpp"

namespace weiqian::store::cluster {

/// Gives tables to the least loaded of the live nodes, none of which can leave or be taken over until the caller's
/// transaction ends.
class TablePlacer {
 public:
  /// `favoured` keeps a table while its load is within an eighth of the least.
  TablePlacer(Database& database, NodeId except, NodeId favoured = no_node);

  bool empty() const { return nodes_.empty(); }
  /// Returns the node's id and URL.
  std::pair<NodeId, std::string> place(const core::TableId& table);
  /// Lists the tables placed since the last call among their nodes' assignments, and tells those but `self`.
  void assign(Database& database, NodeId self);

 private:
  struct Node {
    std::int64_t load = 0;
    NodeId id = no_node;
    std::string url;
  };

  static constexpr std::string_view assignment_columns = "table_id text, node bigint";

  NodeId favoured_;
  std::vector<Node> nodes_;
  Batch placed_{assignment_columns};
};

}  // namespace weiqian::store::cluster
