#include "support/test_list.h"

int main(int count, char** words) {
    const QCoreApplication application(count, words);
    return thalweg::runNamedTest();
}
