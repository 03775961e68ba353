// The other process of game_model_test.cpp: game_player FOLDER COUNT FRAMES
// It loads each of FOLDER/0.json and so on, plays it, and writes the hash after each frame beside it.
#define DOCTEST_CONFIG_DISABLE
#include "../snapshot/random_game.hpp"

#include <troupe/save_game.hpp>

#include <fstream>
#include <string>

int main(int count, char** arguments) {
    for (int number = 0; count == 4 && number < std::stoi(arguments[2]); ++number) {
        const std::string stem = std::string(arguments[1]) + "/" + std::to_string(number);
        game::Game game(0, false, 1);
        (void)troupe::LoadGame(game.scene, game.catalog, stem + ".json", {.strict = true}).Value();
        std::ofstream hashes(stem + ".txt");
        for (int frame = 0; frame < std::stoi(arguments[3]); ++frame) {
            game.Play();
            hashes << game.Hash() << ' ';
        }
    }
    return count == 4 ? 0 : 2;
}
