#include "node_data/sculpt_data.h"
#include "nodes/node_types.h"
#include "values/values.h"

namespace thalweg {
namespace {

std::shared_ptr<const NodeValue> evaluateSculpt(const NodeContext& context) {
    const auto input = context.input<Terrain>("terrain");
    auto terrain = input->withGround(input->ground);
    terrain->ground.addLayer(context.data<SculptData>().layer);
    return terrain;
}

} // namespace

const NodeType& sculptNode() {
    static const NodeType type{.name = "sculpt",
                               .title = "Sculpting",
                               .help = "Stores the changes in height that you paint with the "
                                       "Terrain tool, and adds them to the ground.",
                               .inputs = {{"terrain", Terrain::kind}},
                               .output = Terrain::kind,
                               .evaluate = evaluateSculpt,
                               .readData = SculptData::fromJson};
    return type;
}

} // namespace thalweg
