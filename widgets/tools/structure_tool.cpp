#include "editing/structures.h"
#include "project/ground_edits.h"
#include "project/river_edits.h"
#include "support/qt_text.h"
#include "tools/reach_parameters.h"
#include "tools/toolbox.h"

namespace thalweg {
namespace {

constexpr double usualWeirMetres = 1.5;

ToolInfo structureInfo() {
    Parameter height = structureHeightParameter();
    height.defaultValue = usualWeirMetres;
    return {"Structure",
            "N",
            "Click a river to build a weir, a step or a dam, and drag one to move it. Drag along a "
            "river to put it in a culvert or on an aqueduct.",
            {{.name = "kind",
              .defaultValue = "weir",
              .help = "A weir holds back a pool, a step is a ledge in the bed, and a dam floods "
                      "its valley. A culvert carries the river underground, and an aqueduct "
                      "carries it above the ground.",
              .choices = {"weir", "step", "dam", "culvert", "aqueduct"}},
             height}};
}

class StructureTool : public Tool {
public:
    StructureTool(Session& session, ToolHost& host) : Tool(session, host, structureInfo()) {}

    void mark(const std::optional<Pointer>& pointer, Marks& marks) const override {
        markCentreLines(marks);
        const Structure* held = pointer ? structureAt(*pointer) : nullptr;
        for (const Structure& structure : session().map().network().structures) {
            if (host().nearView().contains(structure.position)) {
                const Ink ink = &structure == held ? Ink::Hot : Ink::Plain;
                marks.handles.push_back({structure.position, ink, 6});
                marks.labels.push_back({structure.position, labelOf(structure), ink});
            }
        }
        if (const auto river = pointer && held == nullptr ? riverAt(*pointer) : std::nullopt) {
            marks.handles.push_back({river->position, Ink::Hot, 4});
        }
    }

    void click(const Pointer& pointer) override {
        const auto river = riverAt(pointer);
        if (const Structure* structure = structureAt(pointer)) {
            session().select({.structure = structure->position});
        } else if (river && kind()) {
            const Anchor at = river->anchor();
            const auto height =
                number("height") > 0 ? std::optional(number("height")) : std::nullopt;
            if (session().apply("Build " + toQt(text("kind")), [&](Document document) {
                    return withStructure(std::move(document), *kind(), at, height,
                                         *session().evaluator());
                })) {
                session().select({.structure = at.point});
            }
        }
    }

    std::optional<Gesture> grab(const Pointer& start) override {
        if (const Structure* structure = structureAt(start)) {
            return moveStructure(*structure);
        }
        const auto river = riverAt(start);
        return river && !kind() ? std::optional(makeConduit(river->anchor())) : std::nullopt;
    }

private:
    static QString labelOf(const Structure& structure) {
        const QString name = nameOf(structure.kind);
        return structure.height ? measured(*structure.height, "m ") + name : name;
    }

    /// It is nothing for a culvert or an aqueduct.
    std::optional<StructureKind> kind() const { return structureKindNamed(text("kind")); }

    const Structure* structureAt(const Pointer& pointer) const {
        const RiverNetwork& network = session().map().network();
        const int index = structureNear(network, pointer.map, pointer.hitRange());
        return index < 0 ? nullptr : &network.structures[index];
    }

    Gesture moveStructure(const Structure& structure) {
        session().select({});
        const auto move = [this, structure](const Pointer& pointer, Marks& marks) {
            if (const auto river = riverAt(pointer)) {
                marks.handles.push_back({river->position, Ink::Hot, 6});
                session().preview([&](Document document) {
                    return withStructureReplaced(std::move(document), structure.position,
                                                 structure.kind, river->anchor(), structure.height,
                                                 *session().evaluator());
                });
            }
        };
        return {"Move " + QString(nameOf(structure.kind)), move, {}, true};
    }

    Gesture makeConduit(const Anchor& from) {
        const auto move = [this, from](const Pointer& pointer, Marks& marks) {
            const double range = distance(from.point, pointer.map) + pointer.hitRange();
            // The river that it crosses may be nearer to the pointer than its own.
            const Reach& own = session().map().reach(session().map().indexOf(from.reach));
            const Anchor near = anchorNear(own, pointer.map);
            const bool isWithin = near.along > 0 && near.along < near.length;
            const Anchor to =
                isWithin ? near : session().map().lineNear(pointer.map, range)->anchor();
            marks.handles = {{from.point, Ink::Hot, 5}, {to.point, Ink::Hot, 5}};
            session().preview(text("kind") == "culvert" ? changeOf(MakeConduit<false>{from, to})
                                                        : changeOf(MakeConduit<true>{from, to}));
        };
        return {"Make " + toQt(text("kind")), move, {}, true};
    }
};

} // namespace

std::unique_ptr<Tool> makeStructureTool(Session& session, ToolHost& host) {
    return std::make_unique<StructureTool>(session, host);
}

} // namespace thalweg
