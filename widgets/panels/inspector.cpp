#include "panels/inspector.h"

#include "bake/presets.h"
#include "document/edits.h"
#include "nodes/node_types.h"
#include "panels/lake_form.h"
#include "panels/node_commands.h"
#include "panels/obstacle_form.h"
#include "panels/placement_form.h"
#include "panels/reach_form.h"
#include "panels/run_panel.h"
#include "panels/structure_form.h"
#include "support/qt_text.h"

#include <QCheckBox>
#include <QLabel>
#include <QVBoxLayout>

namespace thalweg {

Inspector::Inspector(Session& session)
    : session_(session),
      title_(plainLabel({}, "heading")),
      summary_(plainLabel({}, "dim")),
      form_(new ParameterForm),
      bypass_(new QCheckBox("Bypass")) {
    auto* layout = new QVBoxLayout(this);
    for (QWidget* part : std::initializer_list<QWidget*>{
             title_, summary_, new RunPanel(session), makePlacementForm(session), form_, bypass_}) {
        layout->addWidget(part);
    }
    layout->addStretch();

    for (const auto signal :
         {&Session::selectionChanged, &Session::documentChanged, &Session::worldChanged}) {
        connect(&session, signal, this, &Inspector::refresh);
    }
    connect(form_, &ParameterForm::edited, this,
            [this](const std::string& name, const ParameterValue& value) {
                session_.cancelPreview();
                apply(name, value);
                refresh();
            });
    connect(form_, &ParameterForm::previewed, this,
            [this](const std::string& name, const ParameterValue& value) {
                session_.preview(settingOf(name, value));
            });
    connect(form_, &ParameterForm::abandoned, this, [this] {
        session_.cancelPreview();
        refresh();
    });
    connect(bypass_, &QCheckBox::clicked, this, [this] { toggleSelectedBypass(session_); });
    refresh();
}

Change Inspector::settingOf(const std::string& name, const ParameterValue& value) const {
    if (node() == nullptr && selectedStructure(session_) != nullptr) {
        return settingOfStructure(session_, name, value);
    }
    if (node() == nullptr && session_.selectedReaches().empty() &&
        selectedLake(session_) != nullptr) {
        return settingOfLake(session_, name, value);
    }
    if (node() == nullptr) {
        return session_.selection().obstacles.empty() ? settingOfReaches(session_, name, value)
                                                      : settingOfObstacles(session_, name, value);
    }
    return [id = node()->id, name, value](Document document) {
        return setParameter(std::move(document), id, name, value);
    };
}

void Inspector::apply(const std::string& name, const ParameterValue& value) {
    const WaterArea* lake = selectedLake(session_);
    const int lakeId = lake != nullptr ? lake->id : -1;
    session_.apply("Set " + titleOf(name).toLower(), settingOf(name, value));
    // A lake that was filled again has another shore.
    for (const auto& area : session_.map().network().areas) {
        if (area->id == lakeId && area->followsGround) {
            session_.select({.shore = area->polygon.front().front()});
        }
    }
}

void Inspector::showNode(const Node& shown) {
    title_->setText(toQt(shown.title() + " (node " + shown.id + ")"));
    summary_->setText(plainHelp(shown.type->help));
    std::vector<Parameter> parameters = shown.type->parameters;
    if (shown.type == &exportNode()) {
        static const std::vector<std::string> presets = Presets().names();
        std::ranges::find(parameters, "preset", &Parameter::name)->choices = presets;
    }
    form_->setParameters(parameters, shown.type->leading);
    for (const Parameter& parameter : shown.type->parameters) {
        form_->field(parameter.name).setValue(shown.value(parameter.name));
    }
    if (shown.type->automaticValues != nullptr) {
        for (const auto& [name, value] : shown.type->automaticValues(session_.document(), shown)) {
            form_->field(name).setAutomatic(value);
        }
    }
    bypass_->setChecked(shown.isBypassed);
}

void Inspector::refresh() {
    bypass_->setVisible(node() != nullptr && node()->type->passedInput() != nullptr);
    if (node() != nullptr) {
        showNode(*node());
    } else if (!session_.selection().obstacles.empty()) {
        title_->setText(titleOfObstacles(session_));
        summary_->setText("Drag to move. The Rock tool turns and scales.");
        showObstacles(session_, *form_);
    } else if (!session_.selectedReaches().empty()) {
        const std::size_t points = session_.selection().points.size();
        const QString lead = points == 1 ? "A point of " : QString("%1 points of ").arg(points);
        title_->setText((points > 0 ? lead : QString()) + titleOfReaches(session_));
        summary_->setText(summaryOfReaches(session_));
        showReaches(session_, *form_);
    } else if (const Structure* structure = selectedStructure(session_)) {
        title_->setText(structure->name.empty() ? titleOf(nameOf(structure->kind))
                                                : toQt(structure->name));
        summary_->setText("Move it with the Structure tool, or press Delete to remove it.");
        showStructure(session_, *form_);
    } else if (const WaterArea* lake = selectedLake(session_)) {
        title_->setText(lake->kind == AreaKind::Sea ? "Sea" : "Lake");
        summary_->setText(lake->followsGround
                              ? "Its shore follows the ground, and is found again for a new level."
                              : "Reshape it with the Bank tool, or press Delete to remove it.");
        showLake(session_, *form_);
    } else {
        title_->setText(session_.selection().shore ? "Shore" : "Nothing selected");
        summary_->setText(session_.selection().shore
                              ? "Reshape it with the Bank tool, or press Delete to remove it."
                              : "Click a river in the view, or a node in the graph.");
        form_->setParameters({});
    }
}

} // namespace thalweg
