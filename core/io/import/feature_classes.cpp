#include "import/feature_classes.h"

#include "base/text.h"

#include <map>
#include <ranges>

namespace thalweg {
namespace {

using Words = std::vector<std::string_view>;

bool isAmong(const Words& words, std::string_view word) {
    return std::ranges::count(words, word) > 0;
}

/// "NHDFlowline_NonNetwork" is nhd, flowline, non, network. Plurals lose their s.
std::vector<std::string> wordsOf(std::string_view name) {
    const auto isUpper = [&](std::size_t at) {
        return at < name.size() && name[at] >= 'A' && name[at] <= 'Z';
    };
    const auto isLower = [&](std::size_t at) {
        return at < name.size() && name[at] >= 'a' && name[at] <= 'z';
    };
    std::vector<std::string> words(1);
    for (std::size_t at = 0; at < name.size(); ++at) {
        const bool isLetter = isUpper(at) || isLower(at);
        if (!isLetter || (isUpper(at) && at > 0 && (isLower(at - 1) || isLower(at + 1)))) {
            words.emplace_back();
        }
        words.back() += isLetter ? lowered(name.substr(at, 1)) : "";
    }
    for (std::string& word : words) {
        if (word.size() > 2 && word.ends_with('s')) {
            word.pop_back();
        }
    }
    return words;
}

bool mentions(std::string_view name, const Words& list) {
    return std::ranges::any_of(wordsOf(name),
                               [&](const std::string& word) { return isAmong(list, word); });
}

const FeatureClass notWater{LayerRole::NotWater};

/// Values of class columns, without their spaces and punctuation: the tags of OpenStreetMap and
/// Overture, NHD's FType as name and as code, the FCodes that differ from their FType, and the
/// like.
const std::map<std::string_view, FeatureClass>& knownClasses() {
    const auto channel = [](double width) {
        return FeatureClass{LayerRole::Water, false, AreaKind::River, width};
    };
    static const std::vector<std::pair<FeatureClass, Words>> groups{
        {channel(15), {"river"}},
        {channel(6), {"canal", "tidalchannel", "wadi"}},
        {channel(2), {"stream", "brook", "fishpass"}},
        {channel(1.5), {"drain"}},
        {channel(1), {"ditch"}},
        {{LayerRole::Water},
         {"water", "flowline", "rapids", "431", "artificialpath", "558", "connector", "334",
          "drainageway", "468", "estuary", "493", "moat"}},
        {{LayerRole::Water, false, AreaKind::River},
         {"riverbank", "streamriver", "460", "canalditch", "336", "lockchamber", "398", "flume",
          "362", "spillway", "455"}},
        {{LayerRole::Water, false, AreaKind::Lake},
         {"lake", "pond", "fishpond", "reservoir", "oxbow", "lagoon", "lakepond", "390", "436"}},
        {{LayerRole::Water, false, AreaKind::Sea}, {"ocean", "sea", "seaocean", "445"}},
        {{.role = LayerRole::NotWater, .structure = StructureKind::Weir}, {"weir"}},
        {{.role = LayerRole::NotWater, .structure = StructureKind::Dam}, {"dam", "damweir", "343"}},
        {{LayerRole::Water, true},
         {"culvert", "pressurised", "pipeline", "428", "undergroundconduit", "420", "tunnel",
          "478"}},
        {notWater,
         {"lockgate",       "levee",      "coastline", "cape",         "shoal", "foreshore",
          "inundationarea", "swampmarsh", "wetland",   "playa",        "wash",  "icemass",
          "glacier",        "wastewater", "sewage",    "swimmingpool", "road",  "catchment",
          "watershed",      "fairway",    "boatyard"}},
        // These are NHD's swimming pools, sewage works and covered tanks.
        {notWater, {"43608", "43611", "43612", "43616", "43624"}}};
    static const std::map<std::string_view, FeatureClass> classes = [] {
        std::map<std::string_view, FeatureClass> byName;
        for (const auto& [group, names] : groups) {
            for (const std::string_view name : names) {
                byName[name] = group;
            }
        }
        return byName;
    }();
    return classes;
}

/// The single letters of British Columbia's Freshwater Atlas.
std::string_view spelledOut(std::string_view letter) {
    static const std::map<std::string_view, std::string_view> words{
        {"l", "lake"}, {"r", "riverbank"}, {"x", "reservoir"}, {"w", "wetland"}, {"g", "glacier"}};
    return words.contains(letter) ? words.at(letter) : letter;
}

std::optional<FeatureClass> classNamed(std::string_view column, std::string value) {
    if (value.empty()) {
        return std::nullopt;
    }
    std::erase_if(value, [](char letter) {
        return std::string_view(" _-/").find(letter) != std::string_view::npos;
    });
    // The first three digits of an FCode are its FType.
    if (column == "fcode" && !knownClasses().contains(value)) {
        value = value.size() == 5 ? value.substr(0, 3) : "";
    }
    const auto known = knownClasses().find(column == "waterbody_type" ? spelledOut(value) : value);
    return known == knownClasses().end() ? std::nullopt : std::optional(known->second);
}

const Words& waterWords() {
    static const Words words{"river",       "riv",        "stream",     "flowline",    "waterway",
                             "watercourse", "creek",      "channel",    "canal",       "reach",
                             "reache",      "centerline", "centreline", "hydrography", "drainage",
                             "water",       "waterbody",  "waterbodie", "lake",        "pond",
                             "reservoir",   "ocean"};
    return words;
}

/// The numbers are NHD's FTypes and FCodes for canals, ditches and flumes.
bool isDugChannel(std::span<const std::string> classes) {
    return std::ranges::any_of(classes, [](const std::string& value) {
        return mentions(value, {"canal", "ditch", "drain", "flume", "moat"}) ||
               isAmong({"336", "33600", "33601", "33603", "362", "36200"}, value);
    });
}

} // namespace

bool mentionsWater(std::string_view layerName) {
    return mentions(layerName, waterWords()) || lowered(layerName) == "nhdarea";
}

bool namesBasins(std::string_view layerName) {
    static const Words basins{"basin",     "subbasin",     "watershed", "subwatershed",
                              "catchment", "subcatchment", "hyba",      "huc",
                              "drainage",  "drainagearea", "riverbasin"};
    // The last of the words that could name the thing is the one that does.
    for (const std::vector<std::string> words = wordsOf(layerName);
         const std::string& word : words | std::views::reverse) {
        if (isAmong(basins, word) || isAmong(waterWords(), word)) {
            return isAmong(basins, word);
        }
    }
    return false;
}

AreaKind areaKindOfLayer(std::string_view name) {
    const bool isStill = mentions(name, {"lake", "pond", "reservoir", "loch"}) &&
                         !mentions(name, {"river", "stream", "creek", "water"});
    if (mentions(name, {"ocean", "sea"}) && !mentions(name, {"river", "stream", "lake", "water"})) {
        return AreaKind::Sea;
    }
    return isStill ? AreaKind::Lake : AreaKind::Unknown;
}

bool mayHoldStructures(std::string_view name) {
    return mentions(name, {"dam", "weir"}) || lowered(name) == "nhdline" ||
           lowered(name) == "nhdpoint";
}

LayerRole roleOfLayer(std::string_view name, bool hasLines) {
    static const Words never{"non",       "xs",         "section",    "transect",   "structure",
                             "catchment", "inundation", "gage",       "gauge",      "dam",
                             "weir",      "bridge",     "levee",      "contour",    "wbd",
                             "wbdhu",     "buffer",     "floodplain", "management", "sewer"};
    static const Words otherwiseNot{"road",      "street",    "highway",  "rail",     "railway",
                                    "trail",     "track",     "building", "boundary", "boundarie",
                                    "watershed", "basin",     "subbasin", "parcel",   "landuse",
                                    "wetland",   "coastline", "nhd"};
    // NHDPlus has layers that it burns into a DEM, but Scotland's burns are streams.
    const bool isBurnt = mentions(name, {"burn"}) && mentions(name, {"line", "waterbody"});
    // MERIT's rivers are lines named "riv_..._Basins", but other lines round basins are divides.
    const bool isOfBasins =
        namesBasins(name) &&
        (!hasLines || mentions(name, {"boundary", "boundarie", "divide", "outline", "area"}));
    const std::vector<std::string> words = wordsOf(name);
    const bool isPipes = !std::ranges::search(words, Words{"water", "main"}).empty();
    const bool isOfBanks = hasLines && mentions(name, {"bank", "bankline", "shoreline"});
    if (isBurnt || isOfBasins || isPipes || isOfBanks || mentions(name, never)) {
        return LayerRole::NotWater;
    }
    if (mentionsWater(name)) {
        return LayerRole::Water;
    }
    return mentions(name, otherwiseNot) ? LayerRole::NotWater : LayerRole::Unknown;
}

const std::vector<std::string>& classColumns() {
    static const std::vector<std::string> columns{
        "waterway", "water",          "natural", "landuse", "fcode",   "ftype",
        "fclass",   "waterbody_type", "type",    "class",   "subtype", "kind",
        "highway",  "tunnel",         "culvert", "bridge",  "height"};
    return columns;
}

std::string_view schemaClassColumn(const std::vector<std::string>& columns) {
    const auto has = [&](std::string_view name) {
        return std::ranges::count(columns, name, lowered) > 0;
    };
    if (has("fcode") && (has("ftype") || has("reachcode"))) {
        return has("ftype") ? "ftype" : "fcode";
    }
    if (has("ftype") && (has("reachcode") || has("gnis_name") || has("comid"))) {
        return "ftype";
    }
    if (has("subtype") && has("class")) {
        return "class";
    }
    return has("fclass") && has("osm_id") ? "fclass" : "";
}

FeatureClass classify(std::span<const std::string> values, bool isLine,
                      std::string_view schemaColumn) {
    const auto valueOf = [&](std::string_view column) {
        return lowered(values[std::ranges::find(classColumns(), column) - classColumns().begin()]);
    };
    // Other files than Overture's have a class and a subtype too.
    static const Words overtureSubtypes{"canal",    "human_made", "lake",       "ocean",
                                        "physical", "pond",       "reservoir",  "river",
                                        "spring",   "stream",     "wastewater", "water"};
    const bool isOfSchema =
        !schemaColumn.empty() && !valueOf(schemaColumn).empty() &&
        (schemaColumn != "class" || isAmong(overtureSubtypes, valueOf("subtype")));
    FeatureClass found = valueOf("highway").empty() && !isOfSchema ? FeatureClass() : notWater;
    for (const std::string& column : classColumns()) {
        const bool describesAreas = column == "water" || column == "natural" ||
                                    column == "landuse" || column == "waterbody_type";
        if (const auto known = classNamed(column, valueOf(column));
            known && !isAmong({"tunnel", "subtype", "bridge", "height"}, column) &&
            !(isLine && describesAreas)) {
            found = *known;
            break;
        }
    }
    found.isDug = isLine && isDugChannel(values);
    static const Words covered{
        "yes",     "y",    "true",  "t",       "1",       "-1",
        "ja",      "oui",  "si",    "culvert", "tunnel",  "flooded",
        "covered", "pipe", "piped", "siphon",  "passage", "building_passage"};
    for (const std::string_view column : {"tunnel", "culvert"}) {
        found.isCulvert = found.isCulvert || isAmong(covered, valueOf(column));
    }
    found.isAqueduct = isLine && isAmong({"aqueduct", "viaduct", "yes"}, valueOf("bridge"));
    found.isCulvert = found.isCulvert || found.isAqueduct;
    found.height = found.structure ? valueOf("height") : "";
    found.isCoastline = isLine && valueOf("natural") == "coastline";
    if (isLine && found.areaKind == AreaKind::Sea) {
        found.role = LayerRole::NotWater;
    }
    return found;
}

} // namespace thalweg
