#include "panels/parameter_form.h"

#include "support/qt_text.h"
#include "support/theme.h"

#include <QFormLayout>
#include <QLabel>
#include <QToolButton>

namespace thalweg {

ParameterForm::ParameterForm()
    : rows_(new QFormLayout),
      fold_(new QToolButton),
      folded_(new QWidget),
      foldedRows_(new QFormLayout(folded_)),
      fault_(plainLabel({}, "warning")) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    for (QFormLayout* rows : {rows_, foldedRows_}) {
        rows->setContentsMargins({});
        rows->setRowWrapPolicy(QFormLayout::WrapLongRows);
    }
    fold_->setText("More settings");
    fold_->setProperty("role", "fold");
    fold_->setCheckable(true);
    fold_->setFocusPolicy(Qt::TabFocus);
    fold_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(fold_, &QToolButton::toggled, this, &ParameterForm::showFold);
    layout->addLayout(rows_);
    for (QWidget* part : std::initializer_list<QWidget*>{fold_, folded_, fault_}) {
        layout->addWidget(part);
    }
    fault_->hide();
    showFold();
}

void ParameterForm::showFold() {
    fold_->setArrowType(fold_->isChecked() ? Qt::DownArrow : Qt::RightArrow);
    fold_->setVisible(foldedRows_->rowCount() > 0);
    folded_->setVisible(foldedRows_->rowCount() > 0 && fold_->isChecked());
}

QFormLayout& ParameterForm::rowsOf(const ParameterField& field) const {
    return field.parentWidget() == folded_ ? *foldedRows_ : *rows_;
}

void ParameterForm::setParameters(const std::vector<Parameter>& parameters,
                                  const std::vector<std::string>& leading) {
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
        const auto [label, control] = rowsOf(*field).takeRow(field);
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
        addRow(parameter, leading.empty() || std::ranges::count(leading, parameter.name) > 0
                              ? *rows_
                              : *foldedRows_);
    }
    showFold();
}

void ParameterForm::addRow(const Parameter& parameter, QFormLayout& rows) {
    ParameterField* field = fields_.emplace_back(new ParameterField(parameter));
    QLabel* label = plainLabel(labelOf(parameter));
    label->setWordWrap(false);
    label->setToolTip(field->toolTip());
    rows.addRow(label, field);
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
    QFormLayout& rows = rowsOf(field(name));
    rows.setRowWrapPolicy(QFormLayout::DontWrapRows);
    rows.setRowVisible(&field(name), isShown);
}

void ParameterForm::setSource(const std::string& name, std::optional<ValueSource> source) {
    constexpr std::array words{"from the file", "typed", "worked out"};
    constexpr std::array inks{colours::water, colours::selected, colours::dimText};
    auto* label = static_cast<QLabel*>(rowsOf(field(name)).labelForField(&field(name)));
    QString text = labelOf(field(name).parameter()).toHtmlEscaped();
    if (source) {
        const auto index = static_cast<int>(*source);
        text += QString("<br><small style='color: %1'>%2</small>")
                    .arg(inks.at(index).name(), words.at(index));
    }
    label->setObjectName(toQt(name) + "_label");
    label->setTextFormat(Qt::RichText);
    label->setText(text);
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
