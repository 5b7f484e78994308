# Needs KEDA. It asks Kafka for the lag, so it also sees partitions that no worker holds.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: panjue-worker
spec:
  scaleTargetRef: {name: panjue-worker}
  minReplicaCount: 2
  maxReplicaCount: 12 # a replica beyond the number of partitions would stand idle
  triggers:
    - type: kafka
      metadata:
        bootstrapServers: kafka.kafka.svc:9092
        topic: panjue.judgments
        consumerGroup: panjue.workers
        offsetResetPolicy: earliest
        lagThreshold: "20000" # waiting documents for each replica
