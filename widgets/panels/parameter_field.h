#pragma once

#include "document/parameter.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QSlider;

namespace thalweg {

class ColourSwatch;

/// The controls for one parameter, chosen from its declaration.
class ParameterField : public QWidget {
    Q_OBJECT

public:
    explicit ParameterField(Parameter parameter);

    const Parameter& parameter() const { return parameter_; }
    void setValue(const ParameterValue& value);
    /// Shows no value, as for several reaches that differ.
    void setBlank(const QString& placeholder);
    /// For a number that is not set: shows what it comes out as.
    void setEstimate(double value);
    /// For a number or a colour that is left empty: shows what it comes to.
    void setAutomatic(const ParameterValue& value);

Q_SIGNALS:
    void edited(const thalweg::ParameterValue& value);
    /// While the slider is held.
    void previewed(const thalweg::ParameterValue& value);
    /// The slider was let go where it began.
    void abandoned();
    void refused(const QString& reason);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addChoices();
    void addTicks();
    void addText();
    void addSlider();
    void addBrowseButton();
    void addSwatch();
    void takeText();
    void placeSlider(double value);

    Parameter parameter_;
    QComboBox* choices_ = nullptr;
    QLineEdit* text_ = nullptr;
    QSlider* slider_ = nullptr;
    ColourSwatch* swatch_ = nullptr;
    QString shownText_;
    Paths paths_;
    int grippedStep_ = 0;
};

} // namespace thalweg
