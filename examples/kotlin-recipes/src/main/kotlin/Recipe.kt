package com.example.recipes

import com.example.recipes.units.Quantity
import com.example.recipes.units.toQuantity

data class Ingredient(val name: String, val quantity: Quantity)

class Recipe(val title: String, val servings: Int, val ingredients: List<Ingredient>) {
    val isVegetarian: Boolean
        get() = ingredients.none { it.name in MEAT }

    fun scaledTo(guests: Int): Recipe {
        val factor = guests.toDouble() / servings
        return Recipe(title, guests, ingredients.map { it.copy(quantity = it.quantity * factor) })
    }

    companion object {
        private val MEAT = setOf("bacon", "beef", "chicken")

        fun of(title: String, servings: Int, vararg lines: String) =
            Recipe(title, servings, lines.map(::parseIngredient))
    }
}

fun parseIngredient(line: String): Ingredient {
    val (name, quantity) = line.split(":")
    return Ingredient(name.trim().lowercase(), quantity.trim().toQuantity())
}
