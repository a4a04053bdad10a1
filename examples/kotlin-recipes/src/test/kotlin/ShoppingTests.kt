package com.example.recipes

import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Assertions.assertTrue
import org.junit.jupiter.api.Test

private val pancakes = Recipe.of("Pancakes", 4, "flour: 200 g", "eggs: 3")
private val bread = Recipe.of("Bread", 8, "flour: 1 kg")

class ShoppingListTest {
    private val pantry = Pantry()
    private val list = ShoppingList(pantry)

    @Test
    fun `adds up an ingredient that two recipes share`() {
        list.add(pancakes, 4)
        list.add(bread, 8)
        assertEquals(listOf("3 eggs", "1200g flour"), list.lines())
    }

    @Test
    fun `leaves out what the pantry holds`() {
        pantry.store("flour: 0.5 kg")
        list.add(pancakes, 4)
        assertEquals(listOf("3 eggs"), list.lines())
    }

    @Test
    fun `buys enough whole pieces (never too few)`() {
        list.add(pancakes, 3)
        assertEquals(listOf("3 eggs", "150g flour"), list.lines())
    }
}

class RecipeTest {
    @Test
    fun `is vegetarian without meat`() {
        assertTrue(pancakes.isVegetarian)
    }
}
