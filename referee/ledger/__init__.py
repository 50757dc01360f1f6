"""The score: with the whole hand in hindsight, where did each deck's cards end?"""
