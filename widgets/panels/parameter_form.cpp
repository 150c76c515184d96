#include "panels/parameter_form.h"

#include "support/qt_text.h"

#include <QFormLayout>
#include <QLabel>

namespace thalweg {

ParameterForm::ParameterForm() : rows_(new QFormLayout), fault_(plainLabel({}, "warning")) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    rows_->setRowWrapPolicy(QFormLayout::WrapLongRows);
    layout->addLayout(rows_);
    layout->addWidget(fault_);
    fault_->hide();
}

void ParameterForm::setParameters(const std::vector<Parameter>& parameters) {
    const auto isShownBy = [](const Parameter& parameter, const ParameterField* field) {
        return parameter.name == field->parameter().name &&
               parameter.help == field->parameter().help &&
               parameter.choices == field->parameter().choices;
    };
    if (std::ranges::equal(parameters, fields_, isShownBy)) {
        return;
    }
    // A field may be in the middle of the signal that led here.
    for (ParameterField* field : std::exchange(fields_, {})) {
        const auto [label, control] = rows_->takeRow(field);
        delete label->widget();
        delete label;
        delete control;
        field->disconnect(this);
        field->focusProxy()->setObjectName({});
        field->hide();
        field->deleteLater();
    }
    showFault({});
    for (const Parameter& parameter : parameters) {
        addRow(parameter);
    }
}

void ParameterForm::addRow(const Parameter& parameter) {
    ParameterField* field = fields_.emplace_back(new ParameterField(parameter));
    rows_->addRow(titleOf(parameter.name), field);
    rows_->labelForField(field)->setToolTip(field->toolTip());
    const std::string name = parameter.name;
    connect(field, &ParameterField::edited, this, [this, name](const ParameterValue& value) {
        showFault({});
        Q_EMIT edited(name, value);
    });
    connect(field, &ParameterField::previewed, this,
            [this, name](const ParameterValue& value) { Q_EMIT previewed(name, value); });
    connect(field, &ParameterField::abandoned, this, &ParameterForm::abandoned);
    connect(field, &ParameterField::refused, this, [this](const QString& reason) {
        showFault(reason);
        Q_EMIT abandoned();
    });
}

void ParameterForm::setShown(const std::string& name, bool isShown) {
    // Where rows may wrap, Qt 6.4 gives one that is shown again no height.
    rows_->setRowWrapPolicy(QFormLayout::DontWrapRows);
    rows_->setRowVisible(&field(name), isShown);
}

void ParameterForm::showFault(const QString& reason) {
    fault_->setText(reason);
    fault_->setVisible(!reason.isEmpty());
}

ParameterField& ParameterForm::field(const std::string& name) const {
    return **std::ranges::find(fields_, name,
                               [](const ParameterField* each) { return each->parameter().name; });
}

} // namespace thalweg
