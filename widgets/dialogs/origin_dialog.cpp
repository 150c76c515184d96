#include "dialogs/origin_dialog.h"

#include "document/edits.h"
#include "panels/parameter_form.h"
#include "support/controls.h"
#include "support/qt_text.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace thalweg {

void askForOrigin(Session& session, Point viewCentre, QWidget* parent) {
    const Point middle{std::round(viewCentre.x), std::round(viewCentre.y)};
    ProjectOrigin origin = session.document().origin.value_or(ProjectOrigin{middle});
    const std::map<std::string, double*> coordinates{
        {"east", &origin.position.x}, {"north", &origin.position.y}, {"height", &origin.height}};

    auto* form = new ParameterForm;
    const auto rowOf = [](const char* name, double limit, const char* help) {
        return Parameter{name, 0.0, "m", -limit, limit, help};
    };
    form->setParameters(
        {rowOf("east", ProjectOrigin::farthestMetres, "X in the project's CRS."),
         rowOf("north", ProjectOrigin::farthestMetres, "Y in the project's CRS."),
         rowOf("height", ProjectOrigin::highestMetres, "The height that is 0 in an engine.")});
    const auto show = [&] {
        for (const auto& [name, value] : coordinates) {
            form->field(name).setValue(*value);
        }
    };
    show();

    QDialog dialog(parent);
    dialog.setWindowTitle("Origin");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QPushButton* inView = buttons->addButton("Middle of the view", QDialogButtonBox::ActionRole);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(
        plainLabel("This place is (0, 0, 0) in every export. No edit moves it.", "dim"));
    layout->addWidget(form);
    layout->addWidget(buttons);
    QObject::connect(form, &ParameterForm::edited, &dialog,
                     [&](const std::string& name, const ParameterValue& value) {
                         *coordinates.at(name) = std::get<double>(value);
                     });
    QObject::connect(inView, &QPushButton::clicked, &dialog, [&] {
        origin.position = middle;
        show();
    });
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        finishTyping();
        dialog.accept();
    });
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (dialog.exec() == QDialog::Accepted) {
        session.apply("Set the origin",
                      [&](Document document) { return setOrigin(std::move(document), origin); });
    }
}

} // namespace thalweg
