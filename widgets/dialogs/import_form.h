#pragma once

#include "dialogs/import_plan.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QListWidget;
class QTableWidget;

namespace thalweg {

class ParameterForm;

/// Shows an import's plan beside what the importer picked, and lets the user change it.
class ImportForm : public QWidget {
    Q_OBJECT

public:
    explicit ImportForm(ImportPlan plan);

    const ImportPlan& plan() const { return plan_; }
    void addFiles(const Paths& files);
    /// It is in degrees, and nothing means all.
    void setRegion(const std::optional<Box>& region);
    void showSurvey(const ImportSurvey& survey);

Q_SIGNALS:
    void planChanged();

private:
    struct ColumnRow {
        ColumnOption ImportOptions::* option;
        ColumnOption ImportSurvey::* picked;
        QComboBox* field;
        QComboBox* unit;
    };

    QWidget* makeFileList();
    void addColumnRow(QFormLayout& rows, const QString& name, ColumnRow row,
                      const std::vector<std::string>& units);
    void showFiles();
    void takeFiles();
    void takeLayers();
    void takeSetting(const std::string& name, const ParameterValue& value);
    void showSettings();

    ImportPlan plan_;
    QTableWidget* files_;
    QListWidget* layers_;
    std::vector<ColumnRow> columns_;
    QWidget* riverPart_;
    QWidget* terrainPart_;
    ParameterForm* riverSettings_;
    ParameterForm* terrainSettings_;
    ParameterForm* meshSettings_;
    QCheckBox* findRivers_;
    QString crsName_;
};

} // namespace thalweg
