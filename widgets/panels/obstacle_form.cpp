#include "panels/obstacle_form.h"

#include "panels/parameter_field.h"
#include "panels/parameter_form.h"
#include "support/qt_text.h"
#include "tools/obstacle_edits.h"

namespace thalweg {
namespace {

const std::string& kindOf(const Obstacle& obstacle) {
    return solidKindParameter().choices[static_cast<int>(obstacle.solid.kind)];
}

double& numberIn(Obstacle& obstacle, const std::string& name) {
    const auto field = std::ranges::find(
        solidFields(), name, [](const SolidField& each) { return each.parameter.name; });
    return field == solidFields().end() ? obstacle.heading : obstacle.solid.*field->member;
}

ParameterValue shownValueOf(Obstacle obstacle, const std::string& name) {
    if (name == solidKindParameter().name) {
        return kindOf(obstacle);
    }
    return std::round(100 * numberIn(obstacle, name)) / 100;
}

} // namespace

void showObstacles(const Session& session, ParameterForm& form) {
    std::vector<Parameter> parameters{solidKindParameter(), headingParameter()};
    std::ranges::transform(solidFields(), std::back_inserter(parameters), &SolidField::parameter);
    const std::vector<Obstacle> obstacles = selectedObstacles(session);
    if (std::ranges::none_of(obstacles, [](const Obstacle& each) { return each.asset.empty(); })) {
        // An asset has its own shape.
        std::erase_if(parameters, [](const Parameter& parameter) {
            return std::ranges::count(std::array{"heading", "length", "width", "height", "sunk"},
                                      parameter.name) == 0;
        });
    }
    form.setParameters(parameters, {"kind", "heading", "length", "width", "height", "sunk"});
    for (const Parameter& parameter : parameters) {
        const ParameterValue first = shownValueOf(obstacles.front(), parameter.name);
        const auto isSame = [&](const Obstacle& other) {
            return shownValueOf(other, parameter.name) == first;
        };
        if (std::ranges::all_of(obstacles, isSame)) {
            form.field(parameter.name).setValue(first);
        } else {
            form.field(parameter.name).setBlank("several");
        }
    }
}

Change settingOfObstacles(const Session& session, const std::string& name,
                          const ParameterValue& value) {
    std::vector<Obstacle> obstacles = selectedObstacles(session);
    for (Obstacle& obstacle : obstacles) {
        if (name == solidKindParameter().name) {
            obstacle.solid.kind = solidKindNamed(std::get<std::string>(value));
        } else {
            numberIn(obstacle, name) = std::get<double>(value);
        }
    }
    return [obstacles](Document document) {
        return replaceObstacles(std::move(document), obstacles);
    };
}

QString titleOfObstacles(const Session& session) {
    const std::set<int>& ids = session.selection().obstacles;
    if (ids.size() > 1) {
        return QString("%1 obstacles").arg(ids.size());
    }
    const Obstacle& only = *obstacleWithId(session.document(), *ids.begin());
    return titleOf(only);
}

QString titleOf(const Obstacle& obstacle) {
    const QString kind = obstacle.asset.empty() ? titleOf(kindOf(obstacle)) : toQt(obstacle.asset);
    return obstacle.name.empty() ? kind + ' ' + QString::number(obstacle.id) : toQt(obstacle.name);
}

} // namespace thalweg
