#pragma once

#include "network/river_network.h"
#include "panels/parameter_field.h"

class QFormLayout;
class QLabel;
class QToolButton;

namespace thalweg {

/// A row for each of some parameters.
class ParameterForm : public QWidget {
    Q_OBJECT

public:
    ParameterForm();

    /// Keeps the rows, and so the focus, if the names are those that it has. If some are named as
    /// `leading`, the others are folded away under a button.
    void setParameters(const std::vector<Parameter>& parameters,
                       const std::vector<std::string>& leading = {});
    ParameterField& field(const std::string& name) const;
    void setShown(const std::string& name, bool isShown);
    /// Says under a row's label where its value came from.
    void setSource(const std::string& name, std::optional<ValueSource> source);

    /// Under the rows, until the next edit.
    void showFault(const QString& reason);

Q_SIGNALS:
    void edited(const std::string& name, const thalweg::ParameterValue& value);
    void previewed(const std::string& name, const thalweg::ParameterValue& value);
    /// What was previewed or typed is not wanted after all.
    void abandoned();

private:
    void addRow(const Parameter& parameter, QFormLayout& rows);
    QFormLayout& rowsOf(const ParameterField& field) const;
    void showFold();

    QFormLayout* rows_;
    QToolButton* fold_;
    QWidget* folded_;
    QFormLayout* foldedRows_;
    QLabel* fault_;
    std::vector<ParameterField*> fields_;
};

} // namespace thalweg
