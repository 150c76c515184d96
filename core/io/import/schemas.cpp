#include "import/schemas.h"

#include "base/text.h"
#include "gis/units.h"

namespace thalweg {
namespace {

constexpr double cubicFoot = metresPerFoot * metresPerFoot * metresPerFoot;

struct UnitSpellings {
    Unit unit;
    std::vector<std::string_view> others;
};

const std::vector<UnitSpellings>& unitsOf(Quantity quantity) {
    static const std::vector<UnitSpellings> discharges{
        {{"m3/s", 1}, {"m³/s", "m3s", "m3_s", "cms", "cumecs", "m^3/s"}},
        {{"cfs", cubicFoot}, {"ft3/s", "ft³/s", "ft3s", "cusecs"}},
        {{"l/s", 1e-3}, {"ls", "l_s", "lps"}}};
    static const std::vector<UnitSpellings> lengths{
        {{"m", 1}, {"metre", "metres", "meter", "meters"}},
        {{"ft", metresPerFoot}, {"foot", "feet", "'"}},
        {{"us-ft", metresPerSurveyFoot}, {"usft", "ftus"}},
        {{"cm", 0.01}, {}},
        {{"km", 1000}, {}}};
    static const std::vector<UnitSpellings> areas{{{"km2", 1}, {"km²", "sqkm", "skm"}},
                                                  {{"ha", 0.01}, {}},
                                                  {{"m2", 1e-6}, {"m²", "sqm"}},
                                                  {{"mi2", 2.589988}, {"sqmi"}}};
    static const std::vector<UnitSpellings> none{{{"", 1}, {}}};
    const std::array byQuantity{&discharges, &lengths, &lengths, &areas, &none};
    return *byQuantity[static_cast<int>(quantity)];
}

/// Each entry is a name, or a name and the publisher's unit.
const std::vector<std::pair<std::string_view, std::string_view>>& namesOf(Quantity quantity) {
    static const std::array<std::vector<std::pair<std::string_view, std::string_view>>, 5> names{{
        {{"discharge", ""},
         // NHDPlus: mean annual flow, with and without adjustment to gauges.
         {"qe_ma", "cfs"},
         {"qema", "cfs"},
         {"q0001e", "cfs"},
         {"qa_ma", "cfs"},
         {"qama", "cfs"},
         // HydroRIVERS and RiverATLAS.
         {"dis_av_cms", "m3/s"},
         {"dis_m3_pyr", "m3/s"},
         {"mean_discharge", ""},
         {"flow_rate", ""},
         {"flowrate", ""},
         {"mean_flow", ""},
         {"mad", ""},
         {"q_mean", ""},
         {"qmean", ""},
         {"q_avg", ""},
         {"qavg", ""},
         {"q", ""},
         {"flow", ""},
         {"abfluss", ""},
         {"debit", ""},
         {"caudal", ""},
         {"portata", ""}},
        {{"width", ""},
         {"channel_width", ""},
         {"chan_width", ""},
         {"river_width", ""},
         {"mean_width", ""},
         {"width_mean", ""},
         {"bankfull_width", ""},
         // RivGraph.
         {"wid_adj", ""},
         {"wid", ""},
         {"est_width", ""},
         {"w_m", "m"},
         {"breite", ""},
         {"largeur", ""},
         {"ancho", ""},
         {"larghezza", ""}},
        {{"depth", ""},
         {"mean_depth", ""},
         {"channel_depth", ""},
         {"tiefe", ""},
         {"profondeur", ""}},
        {{"divdasqkm", "km2"},
         {"totdasqkm", "km2"},
         {"upland_skm", "km2"},
         {"drainage_area", ""},
         {"upstream_area", ""},
         {"catchment_area", ""},
         {"drain_area", ""},
         {"uparea", "km2"}},
        {{"stream_order", ""},
         {"streamorder", ""},
         {"streamorde", ""},
         {"stream_ord", ""},
         {"ord_stra", ""},
         {"strahler", ""}},
    }};
    return names[static_cast<int>(quantity)];
}

/// The unit in a name such as "width_ft", "Width (ft)" or "widthft".
std::optional<Unit> unitAfter(Quantity quantity, std::string_view ending) {
    ending.remove_prefix(std::min(ending.find_first_not_of("_ ([-"), ending.size()));
    return unitNamed(quantity, ending.substr(0, ending.find_first_of(")]")));
}

} // namespace

std::optional<Unit> unitNamed(Quantity quantity, std::string_view name) {
    const std::string lower = lowered(trimmed(name));
    for (const auto& [unit, others] : unitsOf(quantity)) {
        if (unit.name == lower || std::ranges::count(others, lower) > 0) {
            return unit;
        }
    }
    return std::nullopt;
}

std::vector<std::string> unitNames(Quantity quantity) {
    std::vector<std::string> names;
    for (const UnitSpellings& spellings : unitsOf(quantity)) {
        names.emplace_back(spellings.unit.name);
    }
    return names;
}

Unit standardUnit(Quantity quantity) {
    return unitsOf(quantity).front().unit;
}

std::vector<KnownColumn> columnsFor(Quantity quantity, const std::vector<std::string>& columns) {
    std::vector<KnownColumn> found;
    for (const auto& [name, unit] : namesOf(quantity)) {
        for (const std::string& column : columns) {
            const std::string lower = lowered(trimmed(column));
            // A shapefile cuts names to ten letters.
            if (lower == name || (lower.size() == 10 && name.starts_with(lower))) {
                found.push_back(
                    {column, unitNamed(quantity, unit).value_or(standardUnit(quantity))});
            } else if (const auto ending = lower.starts_with(name)
                                               ? unitAfter(quantity, lower.substr(name.size()))
                                               : std::nullopt) {
                found.push_back({column, *ending});
            }
        }
    }
    return found;
}

Unit unitOfColumn(Quantity quantity, const std::string& column) {
    const std::vector<KnownColumn> known = columnsFor(quantity, {column});
    const std::size_t ending = std::min(column.find_last_of("_ (["), column.size());
    return known.empty()
               ? unitAfter(quantity, column.substr(ending)).value_or(standardUnit(quantity))
               : known.front().unit;
}

std::string nameColumn(const std::vector<std::string>& columns) {
    for (const std::string_view name : {"name", "gnis_name", "river_name", "river", "names.primary",
                                        "gnisidlabel", "nom", "nombre", "nome"}) {
        if (const auto found = std::ranges::find(columns, name, lowered); found != columns.end()) {
            return *found;
        }
    }
    return {};
}

std::optional<std::string_view> downstreamSchema(const std::vector<std::string>& columns) {
    const auto has = [&](std::string_view name) {
        return std::ranges::count(columns, name, lowered) > 0;
    };
    if (has("reachcode") && has("flowdir")) {
        return "NHD";
    }
    if (has("id3dhp") && has("flowdirection")) {
        return "3DHP";
    }
    if (has("hyriv_id") && has("next_down")) {
        return "HydroRIVERS";
    }
    // Tags are in lower case.
    return std::ranges::count(columns, "waterway") > 0 ? std::optional("OpenStreetMap")
                                                       : std::nullopt;
}

} // namespace thalweg
