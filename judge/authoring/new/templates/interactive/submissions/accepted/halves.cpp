#include <iostream>
#include <string>

int main() {
    int low = 1;
    int high = 1000;
    for (std::string reply; reply != "correct";) {
        const int guess = (low + high) / 2;
        std::cout << guess << '\n' << std::flush;
        if (!(std::cin >> reply)) break;
        if (reply == "higher") low = guess + 1;
        if (reply == "lower") high = guess - 1;
    }
}
