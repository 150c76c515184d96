#include "panels/reach_form.h"

#include "editing/shores.h"
#include "geometry/polyline.h"
#include "project/river_edits.h"
#include "support/qt_text.h"
#include "tools/reach_parameters.h"
#include "tools/reach_pins.h"
#include "tools/selection_edits.h"

namespace thalweg {
namespace {

constexpr const char* openRiver = "open river";

Parameter pinnable(Parameter parameter) {
    parameter.zeroMeans = "not pinned";
    return parameter;
}

std::vector<Parameter> parametersFor(const Session& session, const std::vector<int>& reaches) {
    std::vector<Parameter> parameters{{.name = "name", .defaultValue = ""}};
    if (reaches.size() == 1) {
        parameters.push_back(pinnable(dischargeParameter()));
        if (session.map().graph().above(reaches.front()).isFork()) {
            parameters.push_back(pinnable(shareParameter()));
        }
    }
    parameters.push_back(
        widthParameter("From bank to bank. Left empty, it follows the discharge.", "estimated"));
    parameters.push_back(depthParameter(
        "The mean. Left empty, it follows the discharge, the slope and the roughness.",
        "estimated"));
    parameters.push_back({.name = "roughness",
                          .defaultValue = 0.0,
                          .least = leastManningN,
                          .greatest = greatestManningN,
                          .help = "Manning's n. Left empty, it is the level node's.",
                          .zeroMeans = "the project's"});
    parameters.push_back(
        {.name = "bed",
         .defaultValue = "default",
         .help = "A surveyed bed is the terrain as it is. The rivers node has the default.",
         .choices = {reachBedNames.begin(), reachBedNames.end()}});
    parameters.push_back({.name = "channel",
                          .defaultValue = "automatic",
                          .help = "Automatic leaves it to the channel node, and so to the slope.",
                          .choices = {channelTypeNames.begin(), channelTypeNames.end()}});
    parameters.push_back(
        {.name = "naturalness",
         .defaultValue = 0.0,
         .least = 0.01,
         .greatest = greatestNaturalness,
         .help = "Left empty, it is the channel node's. For none, make the channel plain.",
         .zeroMeans = "the project's"});
    parameters.push_back({.name = "banks",
                          .defaultValue = "automatic",
                          .help = "The profile of both its banks.",
                          .choices = {bankTypeNames.begin(), bankTypeNames.end()}});
    parameters.push_back(
        {.name = "runs_in",
         .defaultValue = openRiver,
         .help = "A culvert is a pipe under the ground, and an aqueduct is a bridge for water. "
                 "Neither mixes with the rivers that it crosses.",
         .choices = {openRiver, "culvert", "aqueduct"},
         .label = "Built as"});
    return parameters;
}

PinKind pinKindOf(const std::string& name) {
    return name == "share" ? PinKind::Share : PinKind::Discharge;
}

double shownPerStored(PinKind kind) {
    return kind == PinKind::Share ? 100 : 1;
}

/// Zero for a number that is not set.
ParameterValue settingOf(const Session& session, int index, const std::string& name) {
    const Reach& reach = session.map().reach(index);
    if (name == "name") {
        return reach.name;
    }
    if (name == "runs_in") {
        return reach.isAqueduct ? "aqueduct" : reach.culvert ? "culvert" : openRiver;
    }
    if (name == "bed") {
        return reachBedNames[reach.isSurveyed ? 1 + static_cast<int>(*reach.isSurveyed) : 0];
    }
    if (name == "channel" || name == "banks") {
        return name == "channel" ? nameOf(reach.channelType) : nameOf(reach.bankType);
    }
    if (name == "naturalness") {
        // In this field 0 stands for the project's.
        return reach.naturalness ? std::max(*reach.naturalness, 0.01) : 0;
    }
    if (name == "roughness") {
        return reach.roughness.value_or(0);
    }
    const auto rounded = [](double number) {
        return QString::number(number, 'g', 4).toDouble();
    };
    if (name == "width" || name == "depth") {
        return rounded((name == "width" ? reach.width : reach.depth).value_or(0));
    }
    const std::vector<FlowPin> pins = pinsOn(session, index, pinKindOf(name));
    return pins.empty() ? 0 : rounded(pins.back().value * shownPerStored(pinKindOf(name)));
}

double resultOf(const Session& session, int index, const std::string& name) {
    const ReachFlow flow = session.flowAt(index).value_or(ReachFlow());
    if (name == "share") {
        return 100 * shareOf(session, index);
    }
    if (name == "discharge") {
        return flow.discharge.out;
    }
    return name == "width" ? flow.width : flow.depth;
}

ValueSource sourceOf(const Session& session, int index, const std::string& name) {
    const Reach& reach = session.map().reach(index);
    const bool isWidth = name == "width";
    ValueSource source = isWidth ? reach.sources.width : reach.sources.depth;
    if (name == "discharge") {
        if (!pinsOn(session, index, PinKind::Discharge).empty()) {
            return ValueSource::Typed;
        }
        // A given discharge gives way to the balance of the network.
        const double given = reach.settled ? reach.settled->out : reach.discharge.value_or(0);
        const bool holds = std::abs(resultOf(session, index, name) - given) < 0.005 * given;
        source = holds ? reach.sources.discharge : ValueSource::WorkedOut;
    } else if (!(isWidth ? reach.width : reach.depth)) {
        source = ValueSource::WorkedOut;
    }
    const bool wasFound = holdsFoundRivers(riversNodeOf(session.document()));
    return source == ValueSource::File && wasFound ? ValueSource::WorkedOut : source;
}

Change pinSetting(const Session& session, PinKind kind, double shown) {
    const int index = session.selectedReaches().front();
    if (shown > 0) {
        return pinning(session, index, kind, shown / shownPerStored(kind));
    }
    return [pins = pinsOn(session, index, kind)](Document document) {
        return withoutPins(std::move(document), pins);
    };
}

} // namespace

void showReaches(const Session& session, ParameterForm& form) {
    const std::vector<int> reaches = session.selectedReaches();
    const std::vector<Parameter> parameters = parametersFor(session, reaches);
    form.setParameters(parameters, {"name", "discharge", "share", "width", "depth", "channel"});
    for (const Parameter& parameter : parameters) {
        ParameterField& field = form.field(parameter.name);
        const ParameterValue first = settingOf(session, reaches.front(), parameter.name);
        const auto differs = [&](int index) {
            return settingOf(session, index, parameter.name) != first;
        };
        if (std::ranges::any_of(reaches, differs)) {
            field.setBlank("several");
        } else if (first == ParameterValue(0.0) && reaches.size() == 1 &&
                   parameter.zeroMeans != "the project's") {
            field.setEstimate(resultOf(session, reaches.front(), parameter.name));
        } else {
            field.setValue(first);
        }
    }
    for (const char* name : {"discharge", "width", "depth"}) {
        if (std::ranges::count(parameters, name, &Parameter::name) > 0) {
            form.setSource(name, reaches.size() == 1
                                     ? std::optional(sourceOf(session, reaches.front(), name))
                                     : std::nullopt);
        }
    }
}

Change settingOfReaches(const Session& session, const std::string& name,
                        const ParameterValue& value) {
    if (name == "discharge" || name == "share") {
        return pinSetting(session, pinKindOf(name), std::get<double>(value));
    }
    DescribeReaches edit{selectedAnchors(session)};
    if (name == "name") {
        edit.title = std::get<std::string>(value);
    } else if (name == "runs_in") {
        edit.culvert = std::get<std::string>(value) == "culvert";
        edit.aqueduct = std::get<std::string>(value) == "aqueduct";
    } else if (name == "bed") {
        edit.bed = std::get<std::string>(value);
    } else if (name == "channel" || name == "banks") {
        (name == "channel" ? edit.channel : edit.banks) = std::get<std::string>(value);
    } else if (name == "roughness") {
        edit.roughness = std::get<double>(value);
    } else if (name == "naturalness") {
        const double typed = std::get<double>(value);
        edit.naturalness = typed > 0 ? typed : DescribeReaches::projectNaturalness;
    } else {
        (name == "width" ? edit.width : edit.depth) = std::get<double>(value);
    }
    return changeOf(edit);
}

QString titleOfReaches(const Session& session) {
    const std::vector<int> reaches = session.selectedReaches();
    if (reaches.size() > 1) {
        return QString("%1 reaches").arg(reaches.size());
    }
    const Reach& reach = session.map().reach(reaches.front());
    return reach.name.empty() ? QString("Reach %1").arg(reach.id)
                              : toQt(reach.name) + QString(" (reach %1)").arg(reach.id);
}

QString summaryOfReaches(const Session& session) {
    const std::vector<int> reaches = session.selectedReaches();
    double metres = 0;
    for (const int index : reaches) {
        metres += lengthOf(session.map().reach(index).points);
    }
    const QString length = metres < 1e4 ? measured(metres, "m") : measured(metres / 1000, "km");
    QString summary = length + " long";
    const auto flow = session.flowAt(reaches.front());
    if (reaches.size() == 1 && flow) {
        const double speed = flow->discharge.out / (flow->width * flow->depth);
        summary += ", flowing at about " + measured(speed, "m/s");
    }
    const Polyline& line = session.map().reach(reaches.front()).points;
    const WaterArea* area =
        reaches.size() == 1 ? waterAreaAt(session.map().network(), midpointOf(line)) : nullptr;
    if (area != nullptr && area->kind != AreaKind::Island) {
        const bool isLake = area->kind == AreaKind::Lake || area->kind == AreaKind::Sea;
        return length + (isLake ? " long. Its middle lies in a lake, where Width has no effect."
                                : " long. Its banks come from an outline in the map data, so Width "
                                  "has no effect. Move them with the Bank tool.");
    }
    return summary + ". Type over a value to set it, or clear it to have it worked out.";
}

} // namespace thalweg
