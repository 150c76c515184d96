#include "import/topology.h"

#include "base/text.h"
#include "geometry/polyline.h"

#include <fmt/core.h>

#include <set>

namespace thalweg {
namespace {

/// Two columns that link lines: a line flows into those whose `head` is its own `tail`.
struct LinkColumns {
    std::string_view head;
    std::string_view tail;
    bool areNodes = false;
    bool neverForks = false;
};

constexpr auto linkColumns = std::to_array<LinkColumns>({
    {"fromnode", "tonode", true},
    {"from_node", "to_node", true},
    {"us_node", "ds_node", true},
    {"comid", "tocomid"},
    {"nhdplusid", "tocomid"},
    {"hydroseq", "dnhydroseq"},
    // HydroRIVERS, MERIT Basins and TauDEM trace a grid, on which no river forks.
    {"hyriv_id", "next_down", false, true},
    {"comid", "nextdownid", false, true},
    {"linkno", "dslinkno", false, true},
    // Arc Hydro and EU-Hydro.
    {"hydroid", "nextdownid"},
    {"object_id", "nextdownid"},
    {"id", "next_down"},
    {"id", "toid"},
    {"id", "to_id"},
});

constexpr auto directionColumns =
    std::to_array<std::string_view>({"flowdir", "flow_dir", "flowdirection", "flow"});

/// The feature's value in a column, which is named in lower case. Nothing, if it has no such
/// column.
std::optional<std::string> valueIn(const SourceLayer& layer, const SourceFeature& feature,
                                   std::string_view column) {
    const auto found = std::ranges::find(layer.columns, column, lowered);
    if (found == layer.columns.end()) {
        return std::nullopt;
    }
    const std::string& text = feature.values[found - layer.columns.begin()];
    // One file may store as 12.0 the id that another has as 12.
    const std::optional<double> number = toNumber(text);
    return number ? fmt::format("{}", *number) : text;
}

int declaredDirectionOf(const SourceLayer& layer, const SourceFeature& feature) {
    // The words are those of NHD, Ordnance Survey and INSPIRE.
    static const std::map<std::string, int> words{
        {"with digitized", 1}, {"withdigitized", 1},          {"in direction", 1},
        {"indirection", 1},    {"in opposite direction", -1}, {"inoppositedirection", -1}};
    for (const std::string_view column : directionColumns) {
        const std::string value = lowered(valueIn(layer, feature, column).value_or(""));
        if (words.contains(value)) {
            return words.at(value);
        }
        // Elsewhere a number may be the compass code of a grid.
        if (value == "1" && column != "flow" && layer.downstreamSchema) {
            return 1;
        }
    }
    return 0;
}

/// Whether a line's start is nearer than its end to any of some others.
bool startsNearer(const Polyline& line, const std::vector<const Polyline*>& others) {
    const auto apart = [&](Point tip) {
        double least = infinity;
        for (const Polyline* other : others) {
            least = std::min(least, distanceToLine(*other, tip));
        }
        return least;
    };
    return apart(line.front()) < apart(line.back());
}

} // namespace

std::vector<std::string> topologyColumns(const std::vector<std::string>& columns) {
    std::set<std::string_view> known(directionColumns.begin(), directionColumns.end());
    known.insert("divergence");
    for (const LinkColumns& link : linkColumns) {
        if (std::ranges::count(columns, link.tail, lowered) > 0) {
            known.insert({link.head, link.tail});
        }
    }
    std::vector<std::string> found;
    std::ranges::copy_if(columns, std::back_inserter(found), [&](const std::string& column) {
        return known.contains(lowered(column));
    });
    return found;
}

void Topology::add(const SourceLayer& layer, const SourceFeature& feature, int line) {
    Line own{.number = line,
             .isMinorBranch = valueIn(layer, feature, "divergence") == "2",
             .direction = declaredDirectionOf(layer, feature)};
    for (const LinkColumns& link : linkColumns) {
        const std::string head = valueIn(layer, feature, link.head).value_or("");
        const std::optional<std::string> tail = valueIn(layer, feature, link.tail);
        // The parts of a multi-part line have no one end to link.
        if (!head.empty() && tail && *tail != head && own.head.empty() &&
            feature.lines.size() == 1) {
            own.head = fmt::format("{} {}", link.head, head);
            own.tail = fmt::format("{} {}", link.head, *tail);
            own.hasNodes = link.areNodes;
            own.neverForks = link.neverForks;
        }
    }
    if (!own.head.empty() || own.direction != 0 || own.isMinorBranch) {
        lines_.push_back(std::move(own));
    }
}

/// Some programs number nodes by the way that lines happen to be drawn. Then water seems to end
/// where lines meet, or to fork far more often than it joins.
bool Topology::nodesFollowTheFlow() const {
    std::map<std::string_view, std::array<int, 2>> degrees;
    for (const Line& line : lines_) {
        if (line.hasNodes) {
            ++degrees[line.head][0];
            ++degrees[line.tail][1];
        }
    }
    int meetings = 0;
    int deadEnds = 0;
    int excessForks = 0;
    for (const auto& [node, degree] : degrees) {
        const auto [leaving, arriving] = degree;
        meetings += leaving + arriving > 1 ? 1 : 0;
        deadEnds += leaving + arriving > 1 && leaving * arriving == 0 ? 1 : 0;
        excessForks += (leaving > 1 ? 1 : 0) - (arriving > 1 ? 2 : 0);
    }
    return deadEnds * 10 <= meetings + 9 && excessForks <= 1;
}

/// Most files give a mouth 0 for its next line, even if they number their lines from 0. That would
/// lead line 0's water back into itself.
std::string_view Topology::tailOfMouths() const {
    std::map<std::string_view, std::string_view> tails;
    std::string_view zero;
    for (const Line& line : lines_) {
        tails[line.head] = line.tail;
        zero = !line.hasNodes && line.head.ends_with(" 0") ? line.head : zero;
    }
    std::string_view next = zero;
    for (std::size_t step = 0; step < lines_.size() && tails.contains(next); ++step) {
        next = tails.at(next);
        if (next == zero) {
            return zero;
        }
    }
    return {};
}

void Topology::declareLinks(Declarations& declarations) const {
    const bool trustsNodes = nodesFollowTheFlow();
    std::map<std::string_view, std::vector<int>> linesByHead;
    for (const Line& line : lines_) {
        linesByHead[line.head].push_back(line.number);
    }
    linesByHead.erase(tailOfMouths());
    for (const Line& line : lines_) {
        if (!line.head.empty() && (trustsNodes || !line.hasNodes)) {
            declarations[line.number].next = linesByHead[line.tail];
            declarations[line.number].namesAllBranches = line.hasNodes || line.neverForks;
        }
    }
}

Declarations Topology::apply(std::vector<Reach>& reaches, std::vector<std::string>& notes) const {
    Declarations declarations;
    declareLinks(declarations);
    std::map<int, const Polyline*> shapes;
    for (const Reach& reach : reaches) {
        shapes[reach.id] = &reach.points;
    }
    std::map<int, std::vector<const Polyline*>> above;
    std::map<int, std::vector<const Polyline*>> below;
    for (const Line& line : lines_) {
        for (const int next : declarations[line.number].next.value_or(std::vector<int>())) {
            below[line.number].push_back(shapes.at(next));
            above[next].push_back(shapes.at(line.number));
        }
    }
    std::set<int> drawnUpstream;
    std::size_t declared = 0;
    for (const Line& line : lines_) {
        int direction = line.direction;
        if (direction == 0 && below.contains(line.number)) {
            direction = startsNearer(*shapes.at(line.number), below.at(line.number)) ? -1 : 1;
        } else if (direction == 0 && above.contains(line.number)) {
            direction = startsNearer(*shapes.at(line.number), above.at(line.number)) ? 1 : -1;
        }
        LineDeclaration& declaration = declarations[line.number];
        declaration.isMinorBranch = line.isMinorBranch;
        declaration.isDrawnDownstream = direction != 0;
        declaration.namesAllBranches = declaration.namesAllBranches && direction != 0;
        declared += direction != 0 ? 1 : 0;
        if (direction < 0) {
            drawnUpstream.insert(line.number);
        }
    }
    for (Reach& reach : reaches) {
        if (drawnUpstream.contains(reach.id)) {
            std::ranges::reverse(reach.points);
        }
    }
    if (declared > 0) {
        notes.push_back(fmt::format("The direction of {} lines is declared in their columns; {} of "
                                    "them were drawn against it.",
                                    declared, drawnUpstream.size()));
    }
    return declarations;
}

} // namespace thalweg
