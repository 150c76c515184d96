#pragma once

#include "base/problem.h"
#include "document/document.h"
#include "editing/hand_edit.h"
#include "node_data/geometry_json.h"

#include <mutex>

namespace thalweg {

/// What an import leaves beside the network.
struct ImportRecord {
    std::vector<std::string> sources;           ///< What it took from each file, in words.
    Problems problems;                          ///< What it repaired or doubted.
    std::map<std::string, std::string> options; ///< To read the files in the same way again.
};

using HandEdits = std::vector<std::shared_ptr<const HandEdit>>;

/// What a rivers node holds.
class RiverData : public NodeData {
public:
    explicit RiverData(RiverNetwork network = {}, ImportRecord record = {}, HandEdits edits = {});

    static std::shared_ptr<const NodeData> fromJson(const Json& json);

    /// As it is now, with every hand edit made.
    const RiverNetwork& network() const { return network_; }
    const ImportRecord& record() const { return *record_; }
    const HandEdits& edits() const { return edits_; }

    std::shared_ptr<const RiverData> withEdit(const HandEdit& edit) const;

    /// Makes every hand edit again. One whose place is gone, or that would now break the river, is
    /// kept for next time and becomes a located problem.
    std::shared_ptr<const RiverData> onOtherNetwork(RiverNetwork network,
                                                    ImportRecord record) const;

    Key key() const override;
    Json toJson() const override;

private:
    RiverNetwork network_;
    std::shared_ptr<const ImportRecord> record_;
    HandEdits edits_;
    // Most steps of a drag are never asked for their key, which reads every point.
    mutable std::once_flag keyed_;
    mutable Key key_ = 0;
};

/// Whether a rivers node's were copied from an extract node.
bool holdsFoundRivers(const Node& node);

} // namespace thalweg
