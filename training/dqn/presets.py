"""The flags of whole recipes. `docs/dqn.md` says which values the published ones give."""

# No published one uses any of the additions in our own recipe.
_PLAIN_DQN = """
    --practice-share 0 --no-stagger --warm-up 0
    --no-layer-norm --no-dueling --n-step 1 --advantage 0 --no-anneal --target-blend 1
    --optimizer adam --learning-rate 0.001 --precision float32 --food-reward 1
    --scouts 0 --epsilon 1 --retry 0 --target-network --luck-power 0 --loss-growth 0
    --reward events --crash-reward -1 --starve-reward -0.5 --closer-reward 0.1 --reward-scale 1
"""

_ONE_BOARD = f"{_PLAIN_DQN} --tail-kills --boards 1 --check-every 25000"

PRESETS = {
    "expert": """
        --observation far_sight_and_holes --hidden 256 192 128 128 --boards 2048 --batch-size 2048
        --replay-size 130000 --learning-rate 0.0007 --weight-decay 0.015 --luck-power 1.3
        --practice-boards 16x16:random-15 14x14:random-30 10x10 17x15 11x13 9x7
            20x20 24x24 28x26 30x30
        --practice-share 0.82 --retry 0.8 --encore 0.7 --openings 0.8
        --temperature 0.02 --hungry-scouts 0.35
        --warm-up 1000000 --check-every 1000000000
        --move-reward 0.18 --closer-reward 0.12 --detour-cost 4 --region-cost 0.15 --hunger-cost 1
        --hole-cost 1.5 --parity-cost 10 --seal-cost 100 --dawdle-cost 14
        --crash-reward -150 --starve-reward -120 --forfeit-moves 120
    """,
    # The 2015 paper's algorithm, at sizes that suit a minute on a CPU.
    "plain": f"""{_PLAIN_DQN}
        --observation features --boards 64 --batch-size 256 --hidden 128 128 --discount 0.95
        --replay-size 100000 --target-period 250 --epsilon-decay 0.998 --min-epsilon 0.01
        --win-reward 1 --move-reward 0 --closer-reward 0 --check-every 250000
    """,
    "copyconda": f"""{_ONE_BOARD}
        --start-length 1 --hunger 200 --observation copyconda --actions directions
        --hidden 128 256 128 --initial-weights xavier --double --target-period 1000
        --discount 0.99 --replay-size 100000 --batch-size 64
        --epsilon-decay 0.9999 --min-epsilon 0.05 --win-reward 1 --move-reward 0.01
    """,
    # Its 32 single steps of 0.001 are taken as one.
    "tutorial": f"""{_ONE_BOARD}
        --board 23x23 --hunger 626 --episodes 5000 --observation tutorial
        --hidden 128 --initial-weights he --optimizer sgd --learning-rate 0.032
        --discount 0.95 --replay-size 10000 --batch-size 32 --tick episode --target-period 100
        --epsilon-decay 0.995 --min-epsilon 0.01
        --food-reward 10 --win-reward 10 --move-reward -0.001 --lucky-reward 0.05
    """,
}
