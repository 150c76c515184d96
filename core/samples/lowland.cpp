#include "samples/landscape.h"

#include "geometry/polyline.h"
#include "node_data/river_data.h"
#include "nodes/node_types.h"
#include "project/river_edits.h"
#include "project/wiring.h"

namespace thalweg {
namespace {

constexpr Point millFord{930, 430};

std::vector<Stream> lowlandStreams() {
    const Point mouth{640, 420};
    return {{"Gravel river",
             meander({{20, 380}, {330, 440}, mouth}, 215, 62, 0.9),
             19,
             9,
             {52.6, 50.9}},
            {"Gravel river",
             meander({mouth, {790, 400}, millFord}, 260, 24, 2),
             21,
             10.5,
             {50.9, 50.2}},
            {"Gravel river",
             meander({millFord, {1200, 450}, {1480, 390}}, 235, 70, 0),
             22,
             10.5,
             {50.2, 48.5}},
            {"Withy brook",
             meander({{470, 770}, {540, 590}, mouth}, 85, 19, 1.3),
             6.5,
             1.5,
             {53.2, 50.9}}};
}

} // namespace

Landscape generateLowland() {
    return landscapeOf({.size = {1500, 820}, .streams = lowlandStreams(), .floodPlain = 35});
}

Document furnishLowland(Document document) {
    const Anchor at = anchorOf(*riversOf(document).network().reaches[1]);
    document = editRivers(std::move(document), AddStructure<StructureKind::Weir>{at, 1.0});
    document = setParameter(std::move(document), "look", "preset", "lowland");
    return withUsualNode(std::move(document), reedsNode());
}

} // namespace thalweg
