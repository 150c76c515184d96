#include "panels/structure_form.h"

#include "base/error.h"
#include "editing/structures.h"
#include "project/ground_edits.h"
#include "tools/reach_parameters.h"

namespace thalweg {

const Structure* selectedStructure(const Session& session) {
    const RiverNetwork& network = session.map().network();
    const std::optional<Point>& point = session.selection().structure;
    const int index = point ? structureNear(network, *point, 1) : -1;
    return index < 0 ? nullptr : &network.structures[index];
}

void showStructure(const Session& session, ParameterForm& form) {
    const Structure& structure = *selectedStructure(session);
    form.setParameters({{.name = "kind",
                         .defaultValue = "weir",
                         .choices = {structureKindNames.begin(), structureKindNames.end()}},
                        structureHeightParameter()});
    form.field("kind").setValue(nameOf(structure.kind));
    form.field("height").setValue(structure.height.value_or(0));
}

Change settingOfStructure(const Session& session, const std::string& name,
                          const ParameterValue& value) {
    Structure structure = *selectedStructure(session);
    if (name == "kind") {
        structure.kind = *structureKindNamed(std::get<std::string>(value));
    } else {
        const double height = std::get<double>(value);
        structure.height = height > 0 ? std::optional(height) : std::nullopt;
    }
    const auto river = session.map().lineNear(structure.position, anchorRangeMetres);
    return [structure, at = river ? std::optional(river->anchor()) : std::nullopt,
            evaluator = session.evaluator()](Document document) {
        if (!at) {
            throw Error("That structure is on no river. Move it or delete it.");
        }
        return withStructureReplaced(std::move(document), structure.position, structure.kind, *at,
                                     structure.height, *evaluator);
    };
}

} // namespace thalweg
