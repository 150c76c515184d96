#include "support/test_list.h"

#include "qt_gpu/qt_device.h"

#include <QGuiApplication>

int main(int count, char** words) {
    if (thalweg::hasEgl) {
        const QCoreApplication application(count, words);
        return thalweg::runNamedTest();
    }
    const QGuiApplication application(count, words);
    const thalweg::QtGlDevice device;
    return thalweg::runNamedTest();
}
