package com.example.recipes

import com.example.recipes.units.Measure
import com.example.recipes.units.Quantity
import kotlin.math.round

class Pantry {
    private val stock = mutableMapOf<String, Double>()

    fun store(line: String) {
        val (name, quantity) = parseIngredient(line)
        stock.merge(name, quantity.inBaseMeasure().amount, Double::plus)
    }

    fun shortfall(name: String, needed: Quantity): Quantity {
        val base = needed.inBaseMeasure()
        return base.copy(amount = maxOf(0.0, base.amount - (stock[name] ?: 0.0)))
    }
}

class ShoppingList(private val pantry: Pantry) {
    private val needed = sortedMapOf<String, Quantity>()

    fun add(recipe: Recipe, guests: Int) {
        for ((name, quantity) in recipe.scaledTo(guests).ingredients) {
            needed.merge(name, quantity, Quantity::plus)
        }
    }

    fun lines(): List<String> = needed
        .mapValues { (name, quantity) -> pantry.shortfall(name, quantity).toPurchase() }
        .filterValues { it.amount > 0 }
        .map { (name, quantity) -> formatLine(name, quantity) }
}

private fun Quantity.toPurchase(): Quantity = when (measure) {
    Measure.PIECE -> copy(amount = round(amount))
    else -> this
}

private fun formatLine(name: String, quantity: Quantity) =
    "${quantity.amount.toInt()}${quantity.measure.symbol} $name"
