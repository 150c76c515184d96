#include "panels/tool_panel.h"

#include "panels/parameter_form.h"
#include "project/wiring.h"
#include "support/qt_text.h"
#include "tools/tool_driver.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QTimer>
#include <QVBoxLayout>

namespace thalweg {

namespace {

/// Shows the node that the tool edits, and offers the others of its type.
QWidget* makeNodeChoice(ToolDriver& driver, Session& session) {
    auto* choice = new QComboBox;
    choice->setObjectName("editedNode");
    choice->setFocusPolicy(Qt::NoFocus);
    choice->setToolTip("Selecting a node in the graph chooses it too.");
    const auto refresh = [choice, &driver, &session] {
        const NodeType* type = driver.tool().editedType();
        choice->clear();
        choice->setVisible(type != nullptr);
        if (type == nullptr) {
            return;
        }
        if (driver.tool().editedNode() == nullptr) {
            choice->addItem("Adds a node: " + toQt(type->title));
        }
        for (const Node* node : activeNodes(session.document(), *type)) {
            choice->addItem("Edits the node: " + toQt(node->title()), toQt(node->id));
        }
        choice->setEnabled(choice->count() > 1);
    };
    QTimer::singleShot(0, choice, refresh);
    QObject::connect(&driver, &ToolDriver::toolChanged, choice, refresh);
    QObject::connect(&session, &Session::documentChanged, choice, refresh);
    QObject::connect(&session, &Session::selectionChanged, choice, refresh);
    QObject::connect(choice, &QComboBox::activated, &session, [choice, &session] {
        if (const QString id = choice->currentData().toString(); !id.isEmpty()) {
            session.select({.node = id.toStdString()});
        }
    });
    return choice;
}

} // namespace

QWidget* makeToolPanel(ToolDriver& driver, Session& session) {
    auto* panel = new QWidget;
    QLabel* name = plainLabel({}, "heading");
    QLabel* hint = plainLabel({}, "dim");
    auto* form = new ParameterForm;
    auto* erase = new QPushButton;
    erase->setFocusPolicy(Qt::NoFocus);
    auto* layout = new QVBoxLayout(panel);
    for (QWidget* part : std::initializer_list<QWidget*>{
             name, hint, makeNodeChoice(driver, session), form, erase}) {
        layout->addWidget(part);
    }
    layout->addStretch();

    const auto refresh = [=, &driver] {
        const ToolInfo& info = driver.tool().info();
        name->setText(info.name);
        hint->setText(info.hint);
        const std::vector<Parameter> options = driver.tool().options();
        form->setParameters(options);
        for (const Parameter& option : options) {
            form->field(option.name).setValue(driver.tool().option(option.name));
        }
        erase->setText(info.eraseTitle);
        erase->setVisible(!info.eraseTitle.isEmpty());
    };
    refresh();
    QObject::connect(&driver, &ToolDriver::toolChanged, panel, refresh);
    QObject::connect(&driver, &ToolDriver::optionsChanged, panel, refresh);
    QObject::connect(&session, &Session::worldChanged, panel,
                     [&session, refresh, assets = std::vector<std::string>()]() mutable {
                         if (const auto world = session.world();
                             world &&
                             std::exchange(assets, world->water->meshes->assetNames()) != assets) {
                             refresh();
                         }
                     });
    QObject::connect(form, &ParameterForm::edited, &driver,
                     [&driver](const std::string& option, const ParameterValue& value) {
                         driver.tool().setOption(option, value);
                         Q_EMIT driver.optionsChanged();
                     });
    QObject::connect(erase, &QPushButton::clicked, &driver, [&driver] { driver.tool().erase(); });
    return panel;
}

} // namespace thalweg
