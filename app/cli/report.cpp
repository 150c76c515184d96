#include "report.h"

#include "base/text.h"
#include "facade/description.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace thalweg {
namespace {

std::string placeOf(const Json& located) {
    std::string text =
        fmt::format("x {:.1f}, y {:.1f}", located["x"].get<double>(), located["y"].get<double>());
    if (located["lon"].is_number()) {
        const double lon = located["lon"];
        const double lat = located["lat"];
        text += fmt::format(" ({:.5f} {}, {:.5f} {})", std::abs(lon), lon < 0 ? 'W' : 'E',
                            std::abs(lat), lat < 0 ? 'S' : 'N');
    }
    return text;
}

std::string dropsAsText(const Json& drops) {
    constexpr std::size_t mostListed = 5;
    std::string text = drops.empty() ? "" : "\nHighest drops, for --add waterfall\n";
    for (std::size_t index = 0; index < std::min(drops.size(), mostListed); ++index) {
        text += fmt::format("  {:.1f} m at {}\n", drops[index]["height"].get<double>(),
                            placeOf(drops[index]));
    }
    return text;
}

} // namespace

std::string reportAsText(const Json& report) {
    std::string text;
    for (const Json& source : report["sources"]) {
        text += source.get<std::string>() + '\n';
    }
    const std::string code = report["crs"].is_string() ? report["crs"].get<std::string>() : "";
    text +=
        fmt::format("\nCRS          {}{}\n", report["crs_name"].get<std::string>(),
                    code.empty() || code.find('[') != std::string::npos ? "" : " (" + code + ")");
    text += "Extent      ";
    for (const Json& bound : report["extent"]) {
        text += bound.is_number() ? fmt::format(" {:.0f}", bound.get<double>()) : "";
    }
    text += fmt::format("\nLength       {:.2f} km\n", report["length_km"].get<double>());
    for (const auto& [label, key] : {std::pair("Reaches", "reaches"),
                                     {"Confluences", "confluences"},
                                     {"Forks", "forks"},
                                     {"Islands", "islands"},
                                     {"Water areas", "water_areas"},
                                     {"Obstacles", "obstacles"}}) {
        text += fmt::format("{:13}{}\n", label, report[key].dump());
    }
    text += "\nOutlets\n";
    for (const Json& outlet : report["outlets"]) {
        text += fmt::format("  {:.4g} m³/s at {}\n", outlet["discharge"].get<double>(),
                            placeOf(outlet));
    }
    text += dropsAsText(report["drops"]);
    for (const Json& discharge : report.value("gauges", Json::array())) {
        text += fmt::format("\nGauge        {:.4g} m³/s\n", discharge.get<double>());
    }
    text += report["problems"].empty() ? "\nNo problems\n" : "\nProblems\n";
    for (const Json& problem : report["problems"]) {
        text += fmt::format("  {} {}\n    {} at {}\n",
                            problem["repaired"].get<bool>() ? "Repaired:" : "Doubt:",
                            problem["message"].get<std::string>(),
                            problem["kind"].get<std::string>(), placeOf(problem));
    }
    text += "\nNodes\n";
    for (const Json& node : report["nodes"]) {
        text += fmt::format("  {} ({})\n", node["id"].get<std::string>(),
                            node["type"].get<std::string>());
        for (const auto& parameter : node["parameters"].items()) {
            const Json& value = parameter.value();
            text += fmt::format("    {} = {}\n", parameter.key(),
                                value.is_number() ? fmt::format("{:g}", value.get<double>())
                                                  : printable(value.get<std::string>()));
        }
    }
    return text;
}

std::string briefNotes(const Document& document, const Problems& problems) {
    std::string text;
    for (const std::string& source : sourceNotesOf(document)) {
        text += source + '\n';
    }
    std::map<std::string, std::size_t> counts;
    for (const Problem& problem : problems) {
        ++counts[problem.kind];
    }
    for (const Problem& problem : problems) {
        if (const std::size_t count = std::exchange(counts[problem.kind], 0); count > 0) {
            text += fmt::format(
                "warning: {}{}\n", problem.message,
                count > 1 ? fmt::format(" (`thalweg info` lists {} more like it.)", count - 1)
                          : "");
        }
    }
    return text;
}

} // namespace thalweg
