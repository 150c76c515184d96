#include "base/error.h"
#include "nodes/node_types.h"
#include "values/values.h"

namespace thalweg {
namespace {

std::shared_ptr<const NodeValue> evaluateImage(const NodeContext& context) {
    const auto& files = context.node.get<Paths>("file");
    if (files.size() != 1) {
        throw Error("Node {} needs one file. Give it a georeferenced image.", context.node.id);
    }
    auto backdrop = std::make_shared<Backdrop>();
    backdrop->image = std::make_shared<MapImage>(files.front(), Crs::parse(context.crs));
    backdrop->opacity = context.number("opacity");
    return backdrop;
}

} // namespace

const NodeType& imageNode() {
    static const NodeType type{
        .name = "image",
        .title = "Picture to trace",
        .help = "Lays an aerial photograph or a map on the ground in the editor, for you to trace "
                "over. It need not be wired to another node.",
        .output = Backdrop::kind,
        .parameters = {{"file", Paths(), "", 0, 0,
                        "The picture can be a GeoTIFF, or any image with a world file."},
                       {"opacity", 1.0, "", 0, 1,
                        "At 1 the picture hides the ground, and at 0 it is invisible."}},
        .evaluate = evaluateImage};
    return type;
}

} // namespace thalweg
