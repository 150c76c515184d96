#include "window/manual.h"

#include "base/paths.h"
#include "support/controls.h"
#include "support/qt_text.h"
#include "support/theme.h"

#include <QCoreApplication>
#include <QDir>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollBar>
#include <QShortcut>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>
#include <QVBoxLayout>

namespace thalweg {
namespace {

constexpr int manualWidth = 900;

/// As GitHub makes it, so that one link serves both.
QString anchorOfHeading(const QString& heading) {
    static const QRegularExpression punctuation("[^\\w\\- ]");
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

class ManualBrowser : public QTextBrowser {
public:
    ManualBrowser() {
        setObjectName("manual");
        setOpenExternalLinks(true);
        document()->setDocumentMargin(24);
        QFont larger = font();
        larger.setPointSizeF(1.15 * larger.pointSizeF());
        setFont(larger);
    }

protected:
    void doSetSource(const QUrl& url, QTextDocument::ResourceType type) override {
        QTextBrowser::doSetSource(url, type);
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            dress(block);
        }
        for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
            if (auto* table = qobject_cast<QTextTable*>(frame)) {
                dress(*table);
            }
        }
        scrollToAnchor(url.fragment());
    }

    QVariant loadResource(int type, const QUrl& name) override {
        const QVariant resource = QTextBrowser::loadResource(type, name);
        QImage image = type == QTextDocument::ImageResource
                           ? QImage::fromData(resource.toByteArray())
                           : QImage();
        const int widest = qRound((manualWidth - 100) * devicePixelRatioF());
        if (image.width() > widest) {
            image = image.scaledToWidth(widest, Qt::SmoothTransformation);
        }
        image.setDevicePixelRatio(devicePixelRatioF());
        return image.isNull() ? resource : image;
    }

private:
    /// Qt's Markdown gives a heading neither an anchor nor room above it.
    static void dress(const QTextBlock& block) {
        if (block.blockFormat().headingLevel() == 0) {
            return;
        }
        QTextCursor cursor(block);
        QTextBlockFormat spacing;
        spacing.setTopMargin(18);
        spacing.setBottomMargin(6);
        cursor.mergeBlockFormat(spacing);
        QTextCharFormat anchor;
        anchor.setAnchor(true);
        anchor.setAnchorNames({anchorOfHeading(block.text())});
        cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(anchor);
    }

    static void dress(QTextTable& table) {
        QTextTableFormat format = table.format();
        format.setBorderCollapse(true);
        format.setBorder(1);
        format.setBorderBrush(colours::line);
        format.setCellPadding(5);
        table.setFormat(format);
    }
};

QWidget* makeManualWindow(QWidget& window) {
    auto* manual = new QWidget(&window, Qt::Window);
    manual->setObjectName("manualWindow");
    manual->setWindowTitle("Thalweg manual");
    auto* browser = new ManualBrowser;
    QPushButton* back = plainButton("Back");
    QPushButton* contents = plainButton("Contents");
    auto* search = new QLineEdit;
    search->setPlaceholderText("Find on this page");
    auto* bar = new QHBoxLayout;
    for (QWidget* part : std::initializer_list<QWidget*>{back, contents, search}) {
        bar->addWidget(part);
    }
    auto* layout = new QVBoxLayout(manual);
    layout->addLayout(bar);
    layout->addWidget(browser);
    resizeWithinScreen(*manual, {manualWidth, 860});
    QObject::connect(new QShortcut(QKeySequence::Cancel, manual), &QShortcut::activated, manual,
                     &QWidget::close);
    back->setEnabled(false);
    QObject::connect(back, &QPushButton::clicked, browser, &QTextBrowser::backward);
    QObject::connect(browser, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    QObject::connect(contents, &QPushButton::clicked, browser, &QTextBrowser::home);
    QObject::connect(search, &QLineEdit::returnPressed, browser, [=] {
        if (!browser->find(search->text())) {
            browser->moveCursor(QTextCursor::Start);
            browser->find(search->text());
        }
    });
    const QString front = pathText(installFolder() / "share/doc/thalweg/docs/README.md");
    if (QFileInfo::exists(front)) {
        browser->setSource(QUrl::fromLocalFile(front));
    } else {
        browser->setPlainText("The manual is not installed. It should be at " + front + '.');
    }
    return manual;
}

} // namespace

void showManual(QWidget& window) {
    auto* manual = window.findChild<QWidget*>("manualWindow");
    manual = manual != nullptr ? manual : makeManualWindow(window);
    manual->show();
    manual->raise();
    manual->activateWindow();
}

} // namespace thalweg
